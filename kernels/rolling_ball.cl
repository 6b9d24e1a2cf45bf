// ImageJ's rolling ball. RollingBall.java describes the passes. A sample stands for a square of
// pixels whose side is 1 << shift, and sign is -1 for a ball from above.
//
//   RUN  the outputs down a column that one work-item of touch makes

// A pixel's mean with its neighbours in the row.
INLINE float along_row(global const IN *row, int3 x, float third) {
  return product_of((float)row[x.s0] + (float)row[x.s1] + (float)row[x.s2], third);
}

INLINE float least_of_square(global const IN *in, Block block, int3 sample, int shift, int2 last,
                             float sign, float third) {
  float least = FLT_MAX;
  if (any(sample.xy < 0) || any(sample.xy > last)) return least;
  int2 first = sample.xy << shift;
  int2 end = min(first + (1 << shift), (int2)(block.x.imageSize, block.y.imageSize));
  in += locate(block.z, sample.z);
  for (int column = first.x; column < end.x; column++) {
    int3 x = (int3)(locate(block.x, column - 1), locate(block.x, column), locate(block.x, column + 1));
    float above = along_row(in + locate(block.y, first.y - 1), x, third);
    float level = along_row(in + locate(block.y, first.y), x, third);
    for (int y = first.y; y < end.y; y++) {
      float below = along_row(in + locate(block.y, y + 1), x, third);
      float value = third == 0 ? in[locate(block.y, y) + x.s1] : (above + level + below) * third;
      least = fmin(least, sign * value);
      above = level;
      level = below;
    }
  }
  return least;
}

// The output may run past the last samples, so that touch meets no edge. A third of 0 does not smooth.
KERNEL shrink_by_least(int4 firstGroup, global const IN *restrict in, int16 inLayout,
              global float *restrict out, int16 outLayout, int shift, int4 lastSample, float sign,
              float third) {
  Block source = block_of(inLayout);
  STORE_EACH(least_of_square(in, source, p, shift, lastSample.xy, sign, third));
}

// The lesser of the samples dx to either side, so many rows below the first output. Only outputs
// that are not stored would read beyond the last row.
#define PAIR(row) \
  fmin(centre[min(row, lastRow) * source.y.stride - dx], centre[min(row, lastRow) * source.y.stride + dx])

// Rounding keeps the order of floats, so of the four samples under one height only the least needs
// that height subtracted. The pairs above and below slide through registers.
KERNEL touch(int4 firstGroup, global const float *restrict in, int16 inLayout,
             global float *restrict out, int16 outLayout, int reach,
             global const float *restrict heights) {
  Block source = block_of(inLayout), target = block_of(outLayout);
  int3 p = start_of(target) + GROUP_INDEX * (int3)(SHEET_WIDTH, GROUP / SHEET_WIDTH * RUN, 1) +
           (int3)(ITEM % SHEET_WIDTH, ITEM / SHEET_WIDTH * RUN, 0);
  if (!holds_voxel(target, p)) return;
  global const float *centre = in + offset_of(source, p);
  int lastRow = source.y.start + source.y.size - 1 - p.y;

  float least[RUN], above[RUN], below[RUN];
#pragma unroll
  for (int i = 0; i < RUN; i++) least[i] = FLT_MAX;
  for (int dx = 0; dx <= reach; dx++) {
    global const float *height = heights + dx * (reach + 1);
#pragma unroll
    for (int i = 0; i < RUN; i++) {
      above[i] = below[i] = PAIR(i);
      least[i] = fmin(least[i], above[i] - height[0]);
    }
#pragma unroll 4
    for (int dy = 1; dy <= reach; dy++) {
#pragma unroll
      for (int i = 1; i < RUN; i++) {
        above[RUN - i] = above[RUN - i - 1];
        below[i - 1] = below[i];
      }
      above[0] = PAIR(-dy);
      below[RUN - 1] = PAIR(RUN - 1 + dy);
#pragma unroll
      for (int i = 0; i < RUN; i++) least[i] = fmin(least[i], fmin(above[i], below[i]) - height[dy]);
    }
  }
  // Subtracting from 0 gives no negative zero, as ImageJ's sum does not.
#pragma unroll
  for (int i = 0; i < RUN; i++) {
    if (holds(target.y, p.y + i)) out[offset_of(target, p + (int3)(0, i, 0))] = 0 - least[i];
  }
}

INLINE float between(float before, float after, float weight) {
  return product_of(before, weight) + product_of(after, 1 - weight);
}

INLINE int sample_before(int pixel, int shift, int last) {
  return max(min(max(pixel - (1 << shift >> 1), 0) >> shift, last - 1), 0);
}

// The share of that sample in a pixel.
INLINE float weight_of(int before, int pixel, int shift) {
  return 1 - (ldexp(pixel + 0.5f, -shift) - (before + 0.5f));
}

INLINE float surface_at(global const float *surface, Block block, int3 p, int shift, int2 last) {
  if (shift == 0) return surface[offset_of(block, p)];
  int x = sample_before(p.x, shift, last.x), y = sample_before(p.y, shift, last.y);
  int right = x < last.x, down = y < last.y ? block.y.stride : 0;
  float across = weight_of(x, p.x, shift);
  surface += offset_of(block, (int3)(x, y, p.z));
  return between(between(surface[0], surface[right], across),
                 between(surface[down], surface[down + right], across), weight_of(y, p.y, shift));
}

KERNEL enlarge_surface(BLOCKS, global const float *restrict surface, int16 surfaceLayout, int shift,
               int4 lastSample, float sign, int subtracts, float rounding) {
  Block source = block_of(inLayout), samples = block_of(surfaceLayout);
#define BACKGROUND (sign * surface_at(surface, samples, p, shift, lastSample.xy))
  STORE_EACH(to_output(subtracts ? in[offset_of(source, p)] - BACKGROUND : BACKGROUND, rounding));
}
