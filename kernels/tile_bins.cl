// What both ways of sorting a tile share: a group goes through its entries and counts them in bins.
//
//   BINS  a multiple of GROUP

INLINE int3 voxel_of_entry(Tiles tiles, uint entry) {
  uint row = entry / tiles.extent.x;
  return (int3)(entry % tiles.extent.x, row % tiles.extent.y, row / tiles.extent.y);
}

// Moves on by a step that is itself a voxel of the extent, without dividing.
INLINE int3 advanced(Tiles tiles, int3 p, int3 step) {
  p += step;
  if (p.x >= tiles.extent.x) p += (int3)(-tiles.extent.x, 1, 0);
  if (p.y >= tiles.extent.y) p += (int3)(0, -tiles.extent.y, 1);
  return p;
}

// Turns counts into starts.
INLINE void accumulate(local uint *counts, local uint *sums) {
  local uint *own = counts + ITEM * (BINS / GROUP);
  uint total = 0;
  for (int i = 0; i < BINS / GROUP; i++) total += own[i];
  sums[ITEM] = total;
  uint through = total;
  for (int distance = 1; distance < GROUP; distance *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    through += ITEM >= distance ? sums[ITEM - distance] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[ITEM] = through;
  }
  uint start = through - total;
  for (int i = 0; i < BINS / GROUP; i++) {
    uint count = own[i];
    own[i] = start;
    start += count;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}
