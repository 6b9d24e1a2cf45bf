// Finds each window's wanted rank in sorted tiles. A work-item slides one window down a run of
// outputs, and keeps its own count of the window's pixels in each bucket.
//
//   IS_CIRCLE  the window is dx² + dy² <= circleBound, and a position is x | y << 16

typedef struct {
  Tiles tiles;
  global const uint *sorted;
  global const int *halfWidths;  // per row of the window's bounding box; -1 for an empty one
  int circleBound;
  local uint *counts;  // this work-item's, GROUP apart
  int pivot;           // the bucket of the last answer
  int below;           // the window's pixels in lower buckets
} Search;

// No other work-item shares the count, but an atomic addition does not wait for its result.
INLINE void tally(Search *search, int bucket, int change) {
  atomic_add(search->counts + bucket * GROUP, change);
  search->below += bucket < search->pivot ? change : 0;
}

INLINE bool in_window(const Search *search, uint position, int3 centre) {
#if IS_CIRCLE
  int dx = (int)(position & 0xffff) - centre.x, dy = (int)(position >> 16) - centre.y;
  return dx * dx + dy * dy <= search->circleBound;
#else
  int3 radius = search->tiles.radius, d = voxel_at(search->tiles, position) - centre;
  uint row = d.y + radius.y, plane = d.z + radius.z;
  return row <= 2 * radius.y && plane <= 2 * radius.z &&
         (int)abs(d.x) <= search->halfWidths[plane * (2 * radius.y + 1) + row];
#endif
}

// Which of 32 sorted entries lie in the window.
INLINE uint members(const Search *search, int first, int3 centre) {
  global const uint4 *positions = (global const uint4 *)(search->sorted + first);
  uint bits = 0;
#pragma unroll
  for (int i = 0; i < 8; i++) {
    uint4 four = positions[i];
    if (in_window(search, four.x, centre)) bits |= 1u << (4 * i);
    if (in_window(search, four.y, centre)) bits |= 2u << (4 * i);
    if (in_window(search, four.z, centre)) bits |= 4u << (4 * i);
    if (in_window(search, four.w, centre)) bits |= 8u << (4 * i);
  }
  return bits;
}

INLINE int nth_set_bit(uint bits, int n) {
  int index = 0;
#pragma unroll
  for (int width = 16; width > 0; width /= 2) {
    int lower = popcount((bits >> index) & ((1u << width) - 1));
    if (n >= lower) {
      n -= lower;
      index += width;
    }
  }
  return index;
}

// The voxel of the extent that has this rank in the window.
INLINE int3 find(Search *search, int rank, int3 centre, bool anyMissing) {
  while (search->below > rank) search->below -= search->counts[--search->pivot * GROUP];
  int count = search->counts[search->pivot * GROUP];
  while (search->below + count <= rank) {
    search->below += count;
    count = search->counts[++search->pivot * GROUP];
  }

  // The walk starts from the nearer end, unless that may hold entries that were not counted.
  int size = search->tiles.bucketSize, first = search->pivot * size, skip = rank - search->below;
  bool backwards = 2 * skip >= count && first + size <= search->tiles.entries && !anyMissing;
  if (backwards) {
    first += size - 32;
    skip = count - 1 - skip;
  }
  uint bits;
  int found;
  for (;; first += backwards ? -32 : 32, skip -= found) {
    bits = members(search, first, centre);
    found = popcount(bits);
    if (skip < found) break;
  }
  int index = nth_set_bit(bits, backwards ? found - 1 - skip : skip);
  return voxel_at(search->tiles, search->sorted[first + index]);
}

// The edges are the map offsets, from the centre, of the top and bottom of each of the window's
// columns. ranks[n] is the rank wanted with n of the window's pixels left out.
KERNEL select_tiles(BLOCKS, int16 packedTiles, global const uint *restrict sorted,
                    global const uchar *restrict buckets, global const int2 *restrict edges,
                    int columnCount, global const int *restrict halfWidths, int circleBound,
                    global const int *restrict ranks, int windowSize, int run) {
  Block source = block_of(inLayout), target = block_of(outLayout);
  Tiles tiles = tiles_of(packedTiles);
  int tile = GROUP_INDEX.y, item = GROUP_INDEX.x * GROUP + ITEM, line = item / tiles.size.x;
  int3 inTile = (int3)(item % tiles.size.x, line / tiles.size.z * run, line % tiles.size.z);
  int3 corner = extent_corner(tiles, target, tile), centre = inTile + tiles.radius;
  int toEnd = target.y.start + target.y.size - corner.y - centre.y;
  int rows = min(min(run, tiles.size.y - inTile.y), toEnd);
  if (rows <= 0 || !holds_voxel(target, corner + centre)) return;

  local uint counts[(BUCKETS + 1) * GROUP];
  sorted += tile * tiles.stride;
  Search search = {tiles, sorted, halfWidths, circleBound, counts + ITEM, 0, 0};
  for (int bucket = 0; bucket <= BUCKETS; bucket++) search.counts[bucket * GROUP] = 0;

  global const uchar *map = buckets + tile * tiles.stride + entry_of(tiles, centre);
  int down = tiles.extent.x;
  for (int c = 0; c < columnCount; c++) {
    int2 edge = edges[c];
#pragma unroll 8
    for (int offset = edge.x; offset <= edge.y; offset += down)
      atomic_inc(search.counts + map[offset] * GROUP);
  }

  for (int row = 0; row < rows; row++, centre.y++) {
    if (row > 0) {
      global const uchar *before = map;
      map += down;
#pragma unroll 8
      for (int c = 0; c < columnCount; c++) {
        int2 edge = edges[c];
        tally(&search, before[edge.x], -1);
        tally(&search, map[edge.y], 1);
      }
    }

    int missing = CAN_MISS ? search.counts[BUCKETS * GROUP] : 0;
    IN value;
    if (CAN_MISS && *map == BUCKETS) {
      value = value_of(MISSING);
    } else {
      int rank = ranks[missing];
      uint upper = key(in, source, corner + find(&search, rank, centre, missing > 0));
      value = value_of(upper);
      if (needs_two_values(windowSize - missing)) {
        uint lower = key(in, source, corner + find(&search, rank - 1, centre, true));
        value = between(lower, upper, key(in, source, corner + centre));
      }
    }
    out[offset_of(target, corner + centre)] = value;
  }
}
