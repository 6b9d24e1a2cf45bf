// The median or another percentile of a small window, by a selection network.
//
//   WINDOW_SIZE  the voxels in the window

#define HAS_NAN (IN_FLOAT && !IS_ELLIPSOID)

typedef uint Value;
#define LOAD(i, j, k) note_nan(key_in_patch(in, source, &offsets, i, j, k), &highest)
// Intel's compiler for processors, version 2026.2, dies on a network of min and max. Of anything
// else NVIDIA's makes slower code, and Rusticl's takes many times as long.
#ifdef INTEL_PROCESSOR
#define LOW(a, b) (a < b ? a : b)
#define HIGH(a, b) (a < b ? b : a)
#else
#define LOW min
#define HIGH max
#endif

// Any pixel may stand in for an ignored one, since select_rim does those windows again.
INLINE uint key_in_patch(global const IN *in, Block source, const Offsets *at, int i, int j, int k) {
#if BORDER == IGNORE
  return key_of(in[max(at->x[i], 0) + (max(at->y[j], 0) + max(at->z[k], 0))]);
#else
  return key_at(in, source.fill, at->x[i], at->y[j], at->z[k]);
#endif
}

INLINE uint note_nan(uint key, uint *highest) {
  if (HAS_NAN) *highest = max(*highest, key);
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

#if HAS_NAN
  if (highest != MISSING) return;
#pragma unroll 1
  for (int n = 0; n < PATCH_SIZE; n++) {
    int3 p = patch_voxel(corner, n);
    if (holds_voxel(target, p))
      out[offset_of(target, p)] = select_alone(in, source, p, columns, columnCount, ranks);
  }
#endif
}

#if BORDER == IGNORE
// The n-th of the coordinates that lie before a stretch or after it.
INLINE int beside(int n, int start, int length) { return n < start ? n : n + length; }

// Counts through a box around its core: whole planes, then whole rows, then the ends of rows.
INLINE int3 rim_voxel(int n, int3 size, int3 start, int3 core) {
  int3 rim = size - core;
  int row = n / size.x, rowsOfPlanes = size.y * rim.z, wholeRows = rowsOfPlanes + rim.y * core.z;
  if (row < rowsOfPlanes)
    return (int3)(n % size.x, row % size.y, beside(row / size.y, start.z, core.z));
  if (row < wholeRows) {
    row -= rowsOfPlanes;
    return (int3)(n % size.x, beside(row % rim.y, start.y, core.y), start.z + row / rim.y);
  }
  n -= wholeRows * size.x;
  row = n / rim.x;
  return (int3)(beside(n % rim.x, start.x, core.x), start.y + row % core.y, start.z + row / core.y);
}

// One work-item for each window that crosses the image's edge. Among the others, these would hold
// up whole groups. The core, which counts from the target's start, holds the other windows.
KERNEL select_rim(BLOCKS, global const int4 *restrict columns, int columnCount,
                  global const int *restrict ranks, int4 coreStart, int4 coreSize) {
  Block target = block_of(outLayout);
  int3 size = (int3)(target.x.size, target.y.size, target.z.size);
  int n = GROUP_INDEX.x * GROUP + ITEM;
  if (n >= size.x * size.y * size.z - coreSize.x * coreSize.y * coreSize.z) return;
  int3 p = start_of(target) + rim_voxel(n, size, coreStart.xyz, coreSize.xyz);
  out[offset_of(target, p)] = select_alone(in, block_of(inLayout), p, columns, columnCount, ranks);
}
#endif
