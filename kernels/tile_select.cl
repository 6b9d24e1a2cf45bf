// Finds each window's wanted rank in sorted tiles. A work-item slides one window down a run of
// outputs, and keeps its own count of the window's pixels in each bucket.
//
//   IS_CIRCLE  the window is dx² + dy² <= circleBound, and x and y fill half a position each
//   IS_NARROW  besides, no side of the extent is over 128
//   PER_WORD   buckets whose counts share a word: 1, 2 or 4

#define BATCH 16
#define WORDS (BUCKETS / PER_WORD)
#define COUNT_BITS (32 / PER_WORD)
#define COUNT_MASK (UINT_MAX >> (32 - COUNT_BITS))

typedef struct {
  Tiles tiles;
  global const POSITION *sorted;
  global const int *halfWidths;  // per row of the window's bounding box; -1 for an empty one
  int circleBound;
  local uint *counts;  // this work-item's words, GROUP apart; the last counts the pixels left out
  int pivot;           // the word of the last answer
  int below;           // the window's pixels in lower words
} Search;

// No other work-item shares the word, but an atomic addition does not wait for its result.
INLINE void add_to_count(const Search *search, uint bucket, int change) {
  atomic_add(search->counts + bucket / PER_WORD * GROUP, (uint)change << (bucket * COUNT_BITS));
}

// No load is moved past an atomic operation, so a long column is loaded a batch at a time.
INLINE void count_column(const Search *search, global const uchar *buckets, uint at, uint last,
                         uint down) {
#if !IS_NARROW
  for (; at + (BATCH - 1) * down <= last; at += BATCH * down) {
    uint batch[BATCH];
#pragma unroll
    for (int i = 0; i < BATCH; i++) batch[i] = buckets[at + i * down];
#pragma unroll
    for (int i = 0; i < BATCH; i++) add_to_count(search, batch[i], 1);
  }
#endif
#pragma unroll 8
  for (; at <= last; at += down) add_to_count(search, buckets[at], 1);
}

INLINE void tally(Search *search, int bucket, int change) {
  add_to_count(search, bucket, change);
  search->below += bucket < search->pivot * PER_WORD ? change : 0;
}

INLINE int total_in(uint word) {
  if (PER_WORD == 4) word = (word & 0x00ff00ff) + (word >> 8 & 0x00ff00ff);
  return PER_WORD == 1 ? word : (word & 0xffff) + (word >> 16);
}

// The top bit says whether a position lies in the window.
INLINE uint in_window(const Search *search, uint position, int3 centre) {
  uint x = centre.x, y = centre.y, bound = search->circleBound + 1;
  if (IS_CIRCLE && sizeof(POSITION) == 2) position = (position & 0xff) | (position & 0xff00) << 8;
#if IS_NARROW
  // The upper half of this product is the part of the squared distance that varies. The lower half
  // stays within 2^15 of 0, so it carries nothing.
  return position * (rotate(position, 16u) - 2 * (y + (x << 16))) +
         (((x * x + y * y - bound) << 16) + 0x8000);
#elif IS_CIRCLE
  uint dx = (position & 0xffff) - x, dy = (position >> 16) - y;
  return dx * dx + (dy * dy - bound);
#else
  int3 radius = search->tiles.radius, d = voxel_at(search->tiles, position) - centre;
  uint row = d.y + radius.y, plane = d.z + radius.z;
  return (uint)(row <= 2 * radius.y && plane <= 2 * radius.z &&
                (int)abs(d.x) <= search->halfWidths[plane * (2 * radius.y + 1) + row]) << 31;
#endif
}

// The simulator lacks the instruction that two shifts become.
#ifdef OCLGRIND
#define TOP_BIT(x) mul_hi(x, 2u)
#else
#define TOP_BIT(x) ((x) >> 31)
#endif

// Shifts in a bit for each position in a word, the last one first.
INLINE uint with_members(const Search *search, uint bits, uint word, int3 centre) {
  if (sizeof(POSITION) == 2) bits = bits << 1 | TOP_BIT(in_window(search, word >> 16, centre));
  return bits << 1 | TOP_BIT(in_window(search, (POSITION)word, centre));
}

// Which of 32 sorted entries lie in the window. These loads are most of the kernel's time.
INLINE uint members(const Search *search, int first, int3 centre) {
  global const uint4 *words = (global const uint4 *)(search->sorted + first);
  uint bits = 0;
#pragma unroll
  for (int i = 32 * sizeof(POSITION) / sizeof(uint4) - 1; i >= 0; i--) {
    uint4 four = words[i];
    bits = with_members(search, bits, four.w, centre);
    bits = with_members(search, bits, four.z, centre);
    bits = with_members(search, bits, four.y, centre);
    bits = with_members(search, bits, four.x, centre);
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
  while (search->below > rank) search->below -= total_in(search->counts[--search->pivot * GROUP]);
  uint word = search->counts[search->pivot * GROUP];
  while (search->below + total_in(word) <= rank) {
    search->below += total_in(word);
    word = search->counts[++search->pivot * GROUP];
  }
  int size = search->tiles.bucketSize, first = search->pivot * PER_WORD * size;
  int skip = rank - search->below, count = word & COUNT_MASK;
#pragma unroll
  for (int i = 1; i < PER_WORD; i++) {
    if (skip >= count) {
      skip -= count;
      first += size;
      word >>= COUNT_BITS % 32;
      count = word & COUNT_MASK;
    }
  }

  // The walk starts from the nearer end, unless that may hold entries that were not counted.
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
KERNEL select_tiles(BLOCKS, int16 packedTiles, global const POSITION *restrict sorted,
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

  local uint counts[(WORDS + 1) * GROUP];
  sorted += tile * tiles.stride;
  Search search = {tiles, sorted, halfWidths, circleBound, counts + ITEM, 0, 0};
  for (int word = 0; word <= WORDS; word++) search.counts[word * GROUP] = 0;

  buckets += tile * tiles.stride;
  uint at = entry_of(tiles, centre), down = tiles.extent.x;
  for (int c = 0; c < columnCount; c++) {
    int2 edge = edges[c];
    count_column(&search, buckets, at + edge.x, at + edge.y, down);
  }

  for (int row = 0; row < rows; row++, centre.y++) {
    if (row > 0) {
      uint before = at;
      at += down;
#pragma unroll 8
      for (int c = 0; c < columnCount; c++) {
        int2 edge = edges[c];
        tally(&search, buckets[before + edge.x], -1);
        tally(&search, buckets[at + edge.y], 1);
      }
    }

    int missing = CAN_MISS ? search.counts[WORDS * GROUP] : 0;
    IN value;
    if (CAN_MISS && buckets[at] == BUCKETS) {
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
