// The reduction of a flat window of middling size. A work-item keeps the totals of one image column
// for RUN rows, and lets them grow from the height of the window's rim to that of its centre. At
// each step the group shares them, and every output joins in one from either side.
//
// Nothing is subtracted, and the order depends on the window alone. The work-items within the
// window's reach of the group's ends have no outputs.
//
//   RUN  outputs per work-item

#define TERM(row) term(pixel_at(in, source.fill, x, locate(source.y, row), z), prescale)

KERNEL reduce_disc(BLOCKS, float prescale, WINDOW_ARGUMENTS) {
  Block source = block_of(inLayout), target = block_of(outLayout);
  Window window = WINDOW;
  int reach = radius.x, outputs = GROUP - 2 * reach;
  int3 p = start_of(target) + GROUP_INDEX * (int3)(outputs, RUN, 1) + (int3)(ITEM - reach, 0, 0);
  bool wanted = (uint)(ITEM - reach) < (uint)outputs;
  int x = locate(source.x, p.x), z = locate(source.z, p.z);

  local TOTAL totals[RUN][GROUP];
  TOTAL tops[RUN], bottoms[RUN];
  Partial column[RUN], results[RUN];
#pragma unroll
  for (int i = 0; i < RUN; i++) {
    tops[i] = bottoms[i] = TERM(p.y + i);
    column[i] = partial_of(tops[i]);
    results[i] = NOTHING;
  }

  int grown = 0;
  for (int dx = reach; dx >= 0; dx--) {
    for (int height = columns[reach - dx].y; grown < height; grown++) {
#pragma unroll
      for (int i = 1; i < RUN; i++) {
        tops[RUN - i] = tops[RUN - i - 1];
        bottoms[i - 1] = bottoms[i];
      }
      tops[0] = TERM(p.y - 1 - grown);
      bottoms[RUN - 1] = TERM(p.y + RUN + grown);
#pragma unroll
      for (int i = 0; i < RUN; i++)
        column[i] = merge(column[i], partial_of(combine(tops[i], bottoms[i])));
    }
    if (dx == 0) break;
#pragma unroll
    for (int i = 0; i < RUN; i++) totals[i][ITEM] = total_of(column[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (wanted) {
#pragma unroll
      for (int i = 0; i < RUN; i++)
        results[i] =
            merge(results[i], partial_of(combine(totals[i][ITEM - dx], totals[i][ITEM + dx])));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

#pragma unroll
  for (int i = 0; i < RUN; i++) {
    int3 q = p + (int3)(0, i, 0);
    if (wanted && holds_voxel(target, q))
      out[offset_of(target, q)] =
          finish(total_of(merge(results[i], column[i])), window, in, source, q);
  }
}
