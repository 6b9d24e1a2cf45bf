// Sorts tiles of integers by counting. A round takes the lowest BINS levels that are left, so most
// tiles need only one. Equal keys may come in any order.
//
//   GATHERED  the lowest ranks, which wait in local memory: scattered writes beyond it are slow

#define NONE_LEFT (OUT_MAX + 2)

// Pixels that are left out come after all levels.
INLINE uint level_of(uint key) { return min(key, (uint)OUT_MAX + 1); }

// One group per tile. Writes the positions in order of rank, and the map of buckets.
KERNEL count_tiles(int4 firstGroup, global const IN *restrict in, int16 inLayout, int16 outLayout,
                   int16 packedTiles, global uint *restrict keys, global POSITION *restrict sorted,
                   global uchar *restrict buckets) {
  Block source = block_of(inLayout);
  Tiles tiles = tiles_of(packedTiles);
  int tile = GROUP_INDEX.x;
  int3 corner = extent_corner(tiles, block_of(outLayout), tile);
  keys += tile * tiles.stride;
  sorted += tile * tiles.stride;
  buckets += tile * tiles.stride;
  local uint counts[BINS], sums[GROUP], lowestLeft;
  local POSITION gathered[GATHERED];
  if (ITEM == 0) lowestLeft = NONE_LEFT;
  barrier(CLK_LOCAL_MEM_FENCE);

  int3 first = voxel_of_entry(tiles, ITEM), step = voxel_of_entry(tiles, GROUP), p = first;
  uint lowest = NONE_LEFT;
#pragma unroll 4
  for (int entry = ITEM; entry < tiles.entries; entry += GROUP, p = advanced(tiles, p, step)) {
    uint found = key(in, source, corner + p);
    keys[entry] = found;
    lowest = min(lowest, level_of(found));
  }
  atomic_min(&lowestLeft, lowest);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint ranked = 0; ranked < tiles.entries; ranked += counts[BINS - 1]) {
    uint base = lowestLeft;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ITEM == 0) lowestLeft = NONE_LEFT;
    for (int i = ITEM; i < BINS; i += GROUP) counts[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    lowest = NONE_LEFT;
#pragma unroll 4
    for (int entry = ITEM; entry < tiles.entries; entry += GROUP) {
      uint level = level_of(keys[entry]);
      if (level - base < BINS) atomic_inc(counts + (level - base));
      if (level >= base + BINS) lowest = min(lowest, level);
    }
    if (lowest != NONE_LEFT) atomic_min(&lowestLeft, lowest);
    barrier(CLK_LOCAL_MEM_FENCE);
    accumulate(counts, sums);

    p = first;
#pragma unroll 4
    for (int entry = ITEM; entry < tiles.entries; entry += GROUP, p = advanced(tiles, p, step)) {
      uint found = keys[entry], bin = level_of(found) - base;
      if (bin < BINS) {
        uint rank = ranked + atomic_inc(counts + bin);
        if (rank < GATHERED) gathered[rank] = position_of(tiles, p);
        if (rank >= GATHERED) sorted[rank] = position_of(tiles, p);
        buckets[entry] = bucket_of(tiles, found, rank);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int rank = ITEM; rank < min(GATHERED, tiles.entries); rank += GROUP)
    sorted[rank] = gathered[rank];
}
