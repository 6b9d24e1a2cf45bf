// ImageJ's wide Gaussian along one axis: shrink the line to samples, which gaussian_tile.cl blurs,
// and enlarge them again. A block of samples is a block like any other, whose coordinate on that
// axis is the sample's number. The cost per pixel hardly depends on sigma.
//
//   ALONG  x or y; z runs as y on a block with its axes swapped

INLINE int3 moved_to(int3 p, int coordinate) {
  p.ALONG = coordinate;
  return p;
}

// Three sums of factor terms each, added in order.
INLINE float shrunk(global const IN *in, Block source, int3 p, int factor, int firstPixel,
                    global const float *spline) {
  int3 offsets = (int3)(locate(source.x, p.x), locate(source.y, p.y), locate(source.z, p.z));
  int from = firstPixel + p.ALONG * factor;
  float sums[3] = {0, 0, 0};
  for (int i = 0; i < factor; i++) {
#pragma unroll
    for (int third = 0; third < 3; third++) {
      offsets.ALONG = locate(source.ALONG, from + third * factor + i);
      sums[third] += product_of(pixel_at(in, source.fill, offsets.x, offsets.y, offsets.z),
                                spline[third * factor + i]);
    }
  }
  return sums[0] + sums[1] + sums[2];
}

// firstPixel is where sample 0 starts.
KERNEL shrink(int4 firstGroup, global const IN *restrict in, int16 inLayout,
              global float *restrict out, int16 outLayout, int factor, int firstPixel,
              global const float *restrict spline) {
  Block source = block_of(inLayout);
  STORE_EACH(shrunk(in, source, p, factor, firstPixel, spline));
}

INLINE float enlarged(global const float *in, Block samples, int3 p, int factor,
                      global const float *spline) {
  int above = (uint)(p.ALONG + factor - 1) / (uint)factor, step = samples.ALONG.stride;
  global const float *first = in + offset_of(samples, moved_to(p, above + 1));
  spline += above * factor - p.ALONG;
  return product_of(first[0], spline[0]) + product_of(first[step], spline[factor]) +
         product_of(first[2 * step], spline[2 * factor]) +
         product_of(first[3 * step], spline[3 * factor]);
}

KERNEL enlarge(int4 firstGroup, global const float *restrict in, int16 inLayout,
               global OUT *restrict out, int16 outLayout, int factor,
               global const float *restrict spline, float rounding) {
  Block samples = block_of(inLayout);
  STORE_EACH(to_output(enlarged(in, samples, p, factor, spline), rounding));
}
