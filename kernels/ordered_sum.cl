// A mask's sum with each of ImageJ's roundings: see OrderedSum.java.
//
//   WIDE  1 for a sum in 64 bits. The scale comes as the bits of the sum's type.

#if WIDE
typedef ulong Sum;
INLINE Sum add(Sum sum, float product) { return add_wide(sum, widen(product)); }
INLINE float scaled(Sum sum, ulong scale) { return narrow(multiply_wide(sum, scale)); }
#else
typedef float Sum;
INLINE Sum add(Sum sum, float product) { return sum + product; }
INLINE float scaled(Sum sum, ulong scale) { return product_of(sum, as_float((uint)scale)); }
#endif

float sum_at(global const IN *in, Block block, int3 p, global const float *weights, int2 size,
             ulong scale) {
  Sum sum = 0;
  in += locate(block.z, p.z);
  for (int y = 0; y < size.y; y++) {
    global const IN *row = in + locate(block.y, p.y + y - size.y / 2);
    for (int x = 0; x < size.x; x++) {
      sum = add(sum, product_of(*weights++, row[locate(block.x, p.x + x - size.x / 2)]));
    }
  }
  return scaled(sum, scale);
}

KERNEL sum_in_order(BLOCKS, global const float *restrict weights, int4 size, ulong scale,
                    float rounding) {
  Block source = block_of(inLayout);
  STORE_EACH(to_output(sum_at(in, source, p, weights, size.xy, scale), rounding));
}
