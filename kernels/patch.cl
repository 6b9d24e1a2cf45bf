// Small windows in registers. A work-item computes a patch of neighbouring outputs with
// straight-line code, NETWORK, which the host generates so that they share their work.
//
//   PATCH_X, PATCH_Y, PATCH_Z     outputs per work-item
//   RADIUS_X, RADIUS_Y, RADIUS_Z  the window's reach
//   PATCHES_ACROSS                a group's work-items along x
//
// NETWORK is made of LOAD(x, y, z), which counts from the corner of the patch's halo, of the
// including kernel's operations on its type Value, and of assignments to results[].

#define PATCH_SIZE (PATCH_X * PATCH_Y * PATCH_Z)
#define EXTENT_X (PATCH_X + 2 * RADIUS_X)
#define EXTENT_Y (PATCH_Y + 2 * RADIUS_Y)
#define EXTENT_Z (PATCH_Z + 2 * RADIUS_Z)

// The located offsets of every column, row and plane that a patch reads.
typedef struct {
  int x[EXTENT_X], y[EXTENT_Y], z[EXTENT_Z];
} Offsets;

INLINE int3 patch_corner(Block target, int3 group) {
  int3 patch = group * (int3)(PATCHES_ACROSS, GROUP / PATCHES_ACROSS, 1) +
               (int3)(ITEM % PATCHES_ACROSS, ITEM / PATCHES_ACROSS, 0);
  return start_of(target) + patch * (int3)(PATCH_X, PATCH_Y, PATCH_Z);
}

INLINE int3 patch_voxel(int3 corner, int n) {
  return corner + (int3)(n % PATCH_X, n / PATCH_X % PATCH_Y, n / (PATCH_X * PATCH_Y));
}

INLINE void locate_patch(Offsets *offsets, Block source, int3 corner) {
#pragma unroll
  for (int i = 0; i < EXTENT_X; i++) offsets->x[i] = locate(source.x, corner.x - RADIUS_X + i);
#pragma unroll
  for (int i = 0; i < EXTENT_Y; i++) offsets->y[i] = locate(source.y, corner.y - RADIUS_Y + i);
#pragma unroll
  for (int i = 0; i < EXTENT_Z; i++) offsets->z[i] = locate(source.z, corner.z - RADIUS_Z + i);
}
