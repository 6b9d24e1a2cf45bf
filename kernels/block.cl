// Blocks, borders and pixel types. Every program starts with this file.
//
//   IN, OUT              the element types of the input and output blocks
//   IN_FLOAT, OUT_FLOAT  1 where that type is float
//   OUT_MAX              the highest level of an integer output
//   BORDER               how outside pixels are found: CLAMP, FILL, IGNORE or FOLD
//   GROUP                work-items in a group; a group is always one-dimensional

// A fused multiply-add changes ImageJ's pixels, so kernels that may fuse say so.
#pragma OPENCL FP_CONTRACT OFF

#define CLAMP 0
#define FILL 1
#define IGNORE 2
#define FOLD 3

// The ways to FOLD, chosen at run time.
#define REFLECT 0
#define MIRROR 1
#define WRAP 2

#define NOWHERE (-1)
#define CEIL_DIV(a, b) (((a) + (b) - 1) / (b))
#define INLINE static inline __attribute__((always_inline))
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void

// A product that is rounded before anything is added to it. A compiler that may ignore the pragma
// gets an operation in between, with a number that only the host knows to be 0.
INLINE float product_of(float a, float b) {
#ifdef MAY_FUSE
  return as_float(as_int(a * b) ^ (int)(get_group_id(2) >> 16));
#else
  return a * b;
#endif
}

// The host cuts a long launch into slices, so each kernel is told the slice's first group.
#define GROUP_INDEX (firstGroup.xyz + (int3)(get_group_id(0), get_group_id(1), get_group_id(2)))
#define ITEM ((int)get_local_id(0))

// The arguments that a filtering kernel starts with. The host gives each argument by its name, and
// defines the names of an int16's slots.
#define BLOCKS \
  int4 firstGroup, global const IN *restrict in, int16 inLayout, global OUT *restrict out, \
      int16 outLayout

// One axis of a block, in image coordinates.
typedef struct {
  int start, size, stride, imageSize, fold;
} Line;

typedef struct {
  Line x, y, z;
  IN fill;  // an outside pixel under FILL and IGNORE
} Block;

INLINE Block block_of(int16 at) {
  int how = at.LAYOUT_FOLD;
  Block block = {
    {at.LAYOUT_X, at.LAYOUT_WIDTH, 1, at.LAYOUT_IMAGE_WIDTH, how},
    {at.LAYOUT_Y, at.LAYOUT_HEIGHT, at.LAYOUT_ROW_STRIDE, at.LAYOUT_IMAGE_HEIGHT, how},
    {at.LAYOUT_Z, at.LAYOUT_DEPTH, at.LAYOUT_PLANE_STRIDE, at.LAYOUT_IMAGE_DEPTH, how},
#if IN_FLOAT
    as_float(at.LAYOUT_FILL_LOW)};
#else
    (IN)upsample((uint)at.LAYOUT_FILL_HIGH, (uint)at.LAYOUT_FILL_LOW)};
#endif
  return block;
}

INLINE int3 start_of(Block block) { return (int3)(block.x.start, block.y.start, block.z.start); }

INLINE bool holds(Line line, int p) { return (uint)(p - line.start) < (uint)line.size; }

INLINE bool covers(Line line, int from, int count) {
  return from >= line.start && from + count <= line.start + line.size;
}

INLINE bool holds_voxel(Block block, int3 p) {
  return holds(block.x, p.x) && holds(block.y, p.y) && holds(block.z, p.z);
}

// The offset of a voxel that the block holds.
INLINE int offset_of(Block block, int3 p) {
  p -= start_of(block);
  return p.x + p.y * block.y.stride + p.z * block.z.stride;
}

int fold(int p, int size, int how) {
  int period = how == WRAP ? size : how == REFLECT ? 2 * size : max(2 * size - 2, 1);
  int phase = p % period;
  phase += phase < 0 ? period : 0;
  return phase < size ? phase : period - phase - (how == REFLECT);
}

// One axis's share of the offset of any coordinate, or NOWHERE. A block holds every pixel that its
// outputs need; other coordinates, which only unused results read, land somewhere inside it.
INLINE int locate(Line line, int p) {
#if BORDER == FILL || BORDER == IGNORE
  return holds(line, p) ? (p - line.start) * line.stride : NOWHERE;
#else
#if BORDER == FOLD
  if (!holds(line, p)) p = fold(p, line.imageSize, line.fold);
#endif
  return clamp(p - line.start, 0, line.size - 1) * line.stride;
#endif
}

// The pixel at three located offsets.
INLINE IN pixel_at(global const IN *in, IN fill, int x, int y, int z) {
#if BORDER == FILL || BORDER == IGNORE
  if ((x | y | z) < 0) return fill;
#endif
  return in[x + (y + z)];
}

INLINE bool is_ignored(int x, int y, int z) { return BORDER == IGNORE && (x | y | z) < 0; }

INLINE IN pixel(global const IN *in, Block block, int3 p) {
  return pixel_at(in, block.fill, locate(block.x, p.x), locate(block.y, p.y), locate(block.z, p.z));
}

// ImageJ's float to level: add the rounding, clamp and truncate. NaN gives 0.
INLINE OUT to_output(float value, float rounding) {
#if OUT_FLOAT
  return value;
#else
  return (OUT)(int)fmin(fmax(value + rounding, 0.0f), (float)OUT_MAX);
#endif
}

// Plain kernels give each work-item SHEET_RUN voxels of a column SHEET_WIDTH wide. This is the
// n-th of them, which may lie past the block's end.
INLINE int3 sheet_voxel(Block block, int3 group, int n) {
  int run = group.y * (GROUP / SHEET_WIDTH) + ITEM / SHEET_WIDTH;
  return start_of(block) +
         (int3)(group.x * SHEET_WIDTH + ITEM % SHEET_WIDTH, run * SHEET_RUN + n, group.z);
}

// Defines a plain kernel's body: stores an expression of the voxel p for each of its voxels.
#define STORE_EACH(expression)                                              \
  Block target = block_of(outLayout);                                       \
  _Pragma("unroll") for (int n = 0; n < SHEET_RUN; n++) {                   \
    int3 p = sheet_voxel(target, GROUP_INDEX, n);                           \
    if (holds_voxel(target, p)) out[offset_of(target, p)] = (expression);   \
  }
