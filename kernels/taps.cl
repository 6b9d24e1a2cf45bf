// A Gaussian or one of its derivatives along an axis. Taps.java has the arithmetic. Axis and order
// are arguments, so that all the passes of a filter share a program.

INLINE float tap(int order, float before, float centre, float after) {
  return order == 0 ? before + after : order == 1 ? after - before : (before - centre) + (after - centre);
}

// The pixel at a coordinate of a line whose block starts here.
INLINE float on_line(global const IN *start, Line line, IN fill, int p) {
  return pixel_at(start, fill, locate(line, p), 0, 0);
}

// The work-item's voxels share each weight. Those past the target's end repeat its last row.
INLINE void add_taps(float *sums, global const IN *in, Block source, int3 p, int lastRow, int axis,
                     int order, int reach, global const float *weights) {
  Line line = axis == 0 ? source.x : axis == 1 ? source.y : source.z;
  int offsets[SHEET_RUN], at[SHEET_RUN];
  float centres[SHEET_RUN];
#pragma unroll
  for (int n = 0; n < SHEET_RUN; n++) {
    int3 q = (int3)(p.x, min(p.y + n, lastRow), p.z);
    offsets[n] = offset_of(source, q);
    at[n] = axis == 0 ? q.x : axis == 1 ? q.y : q.z;
    centres[n] = in[offsets[n]];
    sums[n] = 0;
  }
  int room = min(at[0] - line.start, line.start + line.size - 1 - at[SHEET_RUN - 1]);
  int k = reach;
  for (; k > room; k--) {
#pragma unroll
    for (int n = 0; n < SHEET_RUN; n++) {
      global const IN *start = in + (offsets[n] - (at[n] - line.start) * line.stride);
      sums[n] += product_of(weights[k],
                            tap(order, on_line(start, line, source.fill, at[n] - k), centres[n],
                                on_line(start, line, source.fill, at[n] + k)));
    }
  }
  for (; k >= (order != 0); k--) {
    int step = k * line.stride;
#pragma unroll
    for (int n = 0; n < SHEET_RUN; n++) {
      sums[n] += product_of(weights[k],
                            tap(order, in[offsets[n] - step], centres[n], in[offsets[n] + step]));
    }
  }
}

KERNEL weigh(BLOCKS, int axis, int order, int reach, global const float *restrict weights) {
  Block source = block_of(inLayout), block = block_of(outLayout);
  int3 first = sheet_voxel(block, GROUP_INDEX, 0);
  if (!holds_voxel(block, first)) return;
  int lastRow = block.y.start + block.y.size - 1;
  float sums[SHEET_RUN];
  // Each call has its order compiled in.
  if (order == 0) add_taps(sums, in, source, first, lastRow, axis, 0, reach, weights);
  else if (order == 1) add_taps(sums, in, source, first, lastRow, axis, 1, reach, weights);
  else add_taps(sums, in, source, first, lastRow, axis, 2, reach, weights);
  STORE_EACH(sums[n]);
}
