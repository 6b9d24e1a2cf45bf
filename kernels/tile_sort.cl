// Sorts tiles of floats by sample sort: sorted samples cut the keys into bins, and each key is then
// ranked within its bin. A key equal to a sample gets a bin of its own, which needs no ranking, so
// flat and coarse images cost less and not more. Equal keys may come in any order.
//
//   SAMPLES  a power of two, at least GROUP; BINS is twice that

INLINE void bitonic_sort(local uint *samples) {
  for (int size = 2; size <= SAMPLES; size *= 2) {
    for (int distance = size / 2; distance > 0; distance /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int pair = ITEM; pair < SAMPLES / 2; pair += GROUP) {
        int i = 2 * pair - (pair & (distance - 1));
        uint a = samples[i], b = samples[i + distance];
        bool rising = (i & size) == 0;
        samples[i] = rising ? min(a, b) : max(a, b);
        samples[i + distance] = rising ? max(a, b) : min(a, b);
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Odd bins hold the keys equal to a sample, even bins those just below it.
INLINE int bin_of(local const uint *samples, uint key) {
  int below = 0;
#pragma unroll
  for (int step = SAMPLES / 2; step > 0; step /= 2)
    below += samples[below + step - 1] < key ? step : 0;
  return 2 * below + (samples[below] == key);
}

// One group per tile. Writes (key, position) pairs bin by bin, and where each bin ends. The array
// for the sorted positions holds each entry's bin meanwhile.
KERNEL bin_tiles(int4 firstGroup, global const IN *restrict in, int16 inLayout, int16 outLayout,
                 int16 packedTiles, global uint2 *restrict pairs, global uint *restrict binEnds,
                 global POSITION *restrict entryBins) {
  Block source = block_of(inLayout);
  Tiles tiles = tiles_of(packedTiles);
  int tile = GROUP_INDEX.x;
  int3 corner = extent_corner(tiles, block_of(outLayout), tile);
  pairs += tile * tiles.stride;
  entryBins += tile * tiles.stride;
  local uint samples[SAMPLES], counts[BINS], sums[GROUP];

  // Golden-ratio steps spread the samples evenly without matching any pattern in the image. The
  // last sample lies above every key.
  for (int i = ITEM; i < SAMPLES; i += GROUP) {
    int3 p = voxel_of_entry(tiles, mul_hi(i * 0x9E3779B9u, (uint)tiles.entries));
    samples[i] = i == 0 ? MISSING : key(in, source, corner + p);
    counts[i] = counts[SAMPLES + i] = 0;
  }
  bitonic_sort(samples);

  int3 first = voxel_of_entry(tiles, ITEM), step = voxel_of_entry(tiles, GROUP), p = first;
#pragma unroll 4
  for (int entry = ITEM; entry < tiles.entries; entry += GROUP, p = advanced(tiles, p, step)) {
    int bin = bin_of(samples, key(in, source, corner + p));
    entryBins[entry] = bin;
    atomic_inc(counts + bin);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  accumulate(counts, sums);

  p = first;
#pragma unroll 4
  for (int entry = ITEM; entry < tiles.entries; entry += GROUP, p = advanced(tiles, p, step))
    pairs[atomic_inc(counts + entryBins[entry])] =
        (uint2)(key(in, source, corner + p), position_of(tiles, p));
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = ITEM; i < BINS; i += GROUP) binEnds[tile * BINS + i] = counts[i];
}

// One work-item per pair. Writes the positions in order of rank, and the map of buckets.
KERNEL rank_tiles(int4 firstGroup, int16 packedTiles, global const uint2 *restrict pairs,
                  global const uint *restrict binEnds, global POSITION *restrict sorted,
                  global uchar *restrict buckets) {
  Tiles tiles = tiles_of(packedTiles);
  int tile = GROUP_INDEX.y;
  uint slot = GROUP_INDEX.x * GROUP + ITEM, rank = slot;
  if (slot >= tiles.entries) return;
  pairs += tile * tiles.stride;
  binEnds += tile * BINS;
  uint2 pair = pairs[slot];

  int bin = 0;
#pragma unroll
  for (int step = BINS / 2; step > 0; step /= 2) bin += binEnds[bin + step - 1] <= slot ? step : 0;
  if (bin % 2 == 0) {
    uint start = bin == 0 ? 0 : binEnds[bin - 1], end = binEnds[bin];
    rank = start;
#pragma unroll 4
    for (uint other = start; other < end; other++) rank += pairs[other].x < pair.x + (other < slot);
  }
  sorted[tile * tiles.stride + rank] = pair.y;
  buckets[tile * tiles.stride + entry_of(tiles, voxel_at(tiles, pair.y))] =
      bucket_of(tiles, pair.x, rank);
}
