// The mean, minimum or maximum of a small window. Every output combines its pixels in the same
// balanced tree, so a float sum is accurate and does not depend on the output's place in the patch.
//
//   WINDOW_SIZE  the voxels in the window, compiled in to make the mean's division cheap

typedef TOTAL Value;
#define LOAD(i, j, k) \
  term(pixel_at(in, source.fill, offsets.x[i], offsets.y[j], offsets.z[k]), prescale)
#define COMBINE combine

KERNEL reduce_patch(BLOCKS, float prescale, WINDOW_ARGUMENTS) {
  Block source = block_of(inLayout), target = block_of(outLayout);
  Window window = WINDOW;
  window.count = WINDOW_SIZE;
  int3 corner = patch_corner(target, GROUP_INDEX);
  if (!holds_voxel(target, corner)) return;

  Offsets offsets;
  locate_patch(&offsets, source, corner);
  Value results[PATCH_SIZE];
  NETWORK

#pragma unroll
  for (int n = 0; n < PATCH_SIZE; n++) {
    int3 p = patch_voxel(corner, n);
    if (holds_voxel(target, p))
      out[offset_of(target, p)] = finish(results[n], window, in, source, p);
  }
}
