// ImageJ's Find Edges, with its order of additions. For levels those are exact.

#if IN_FLOAT
INLINE OUT length_of(float down, float across) {
  return root(product_of(down, down) + product_of(across, across));
}
#else
// The exact root, rounded down. In float it can be one too high or too low.
INLINE OUT length_of(float down, float across) {
  int a = (int)down, b = (int)across;
  long square = (long)a * a + (long)b * b;
  int length = (int)sqrt(down * down + across * across);
  length -= (long)length * length > square;
  length += (long)(length + 1) * (length + 1) <= square;
  return (OUT)min(length, OUT_MAX);
}
#endif

INLINE OUT edge_at(global const IN *in, Block block, int3 p) {
  float v[3][3];
#pragma unroll
  for (int i = 0; i < 9; i++) v[i / 3][i % 3] = pixel(in, block, p + (int3)(i % 3 - 1, i / 3 - 1, 0));
  return length_of(v[0][0] + 2 * v[0][1] + v[0][2] - v[2][0] - 2 * v[2][1] - v[2][2],
                   v[0][0] + 2 * v[1][0] + v[2][0] - v[0][2] - 2 * v[1][2] - v[2][2]);
}

KERNEL sobel(BLOCKS) {
  Block source = block_of(inLayout);
  STORE_EACH(edge_at(in, source, p));
}
