// The median or another percentile of a small window, by a selection network.
//
//   WINDOW_SIZE  the voxels in the window

typedef uint Value;
#define LOAD(i, j, k) \
  note_missing(key_at(in, source.fill, offsets.x[i], offsets.y[j], offsets.z[k]), &highest)
#define LOW min
#define HIGH max

INLINE uint note_missing(uint key, uint *highest) {
  if (CAN_MISS) *highest = max(*highest, key);
  return key;
}

#if CAN_MISS
// The highest key with no more than rank keys below it, found bit by bit.
uint key_of_rank(const uint *keys, int count, int rank) {
  uint found = 0;
#pragma unroll 1
  for (uint bit = 1u << (8 * sizeof(IN) - 1); bit != 0; bit >>= 1) {
    int below = 0;
#pragma unroll 4
    for (int i = 0; i < count; i++) below += keys[i] < (found | bit);
    if (below <= rank) found |= bit;
  }
  return found;
}

// A network has one fixed rank, so a window with pixels left out is done on its own.
IN select_alone(global const IN *in, Block source, int3 p, global const int4 *columns,
                int columnCount, global const int *ranks) {
  uint centre = key(in, source, p);
  if (centre == MISSING) return value_of(centre);
  uint keys[WINDOW_SIZE];
  int count = 0;
#pragma unroll 1
  for (int c = 0; c < columnCount; c++) {
    int4 column = columns[c];
#pragma unroll 1
    for (int dy = -column.y; dy <= column.y; dy++) {
      keys[count] = key(in, source, p + (int3)(column.x, dy, column.z));
      count += keys[count] != MISSING;
    }
  }
  int rank = ranks[WINDOW_SIZE - count];
  uint upper = key_of_rank(keys, count, rank);
  if (!needs_two_values(count)) return value_of(upper);
  uint lower = 0;
  int below = 0;
#pragma unroll 1
  for (int i = 0; i < count; i++) {
    below += keys[i] < upper;
    lower = max(lower, keys[i] < upper ? keys[i] : 0);
  }
  return between(below < rank ? upper : lower, upper, centre);
}
#endif

// The columns are (dx, half height, dz, unused).
// ranks[n] is the rank wanted with n pixels left out.
KERNEL select_patch(BLOCKS, global const int4 *restrict columns, int columnCount,
                    global const int *restrict ranks) {
  Block source = block_of(inLayout), target = block_of(outLayout);
  int3 corner = patch_corner(target, GROUP_INDEX);
  if (!holds_voxel(target, corner)) return;

  Offsets offsets;
  locate_patch(&offsets, source, corner);
  Value results[PATCH_SIZE];
  uint highest = 0;
  NETWORK

#pragma unroll
  for (int n = 0; n < PATCH_SIZE; n++) {
    int3 p = patch_voxel(corner, n);
    if (holds_voxel(target, p)) out[offset_of(target, p)] = value_of(results[n]);
  }

#if CAN_MISS
  if (highest != MISSING) return;
#pragma unroll 1
  for (int n = 0; n < PATCH_SIZE; n++) {
    int3 p = patch_voxel(corner, n);
    if (holds_voxel(target, p))
      out[offset_of(target, p)] = select_alone(in, source, p, columns, columnCount, ranks);
  }
#endif
}
