// What the mean, minimum and maximum of a window are, whichever kernel gathers it.
//
//   REDUCTION  MEAN, MINIMUM or MAXIMUM
//   SHAPE      SQUARE, DISC or ELLIPSOID; an ellipsoid follows the rules of ImageJ's 3D filters
//   TOTAL      a type that holds a whole window's total: uint, ulong or float
//
// A window is a list of columns along y: (dx, half height, dz, unused). Ignored pixels read as a
// value that changes no total.

#define MEAN 0
#define MINIMUM 1
#define MAXIMUM 2

#define SQUARE 0
#define DISC 1
#define ELLIPSOID 2

typedef struct {
  global const int4 *columns;
  int columnCount;
  int3 radius;
  ulong count;
  float unscale;  // undoes the power of two that keeps a float sum from overflowing
} Window;

#define WINDOW_ARGUMENTS \
  global const int4 *restrict columns, int columnCount, int4 radius, ulong count, float unscale
#define WINDOW {columns, columnCount, radius.xyz, count, unscale}

// fmin and fmax skip NaN, as ImageJ does.
INLINE TOTAL combine(TOTAL a, TOTAL b) {
#if REDUCTION == MEAN
  return a + b;
#elif IN_FLOAT
  return REDUCTION == MINIMUM ? fmin(a, b) : fmax(a, b);
#else
  return REDUCTION == MINIMUM ? min(a, b) : max(a, b);
#endif
}

INLINE TOTAL term(IN value, float prescale) {
#if REDUCTION == MEAN && IN_FLOAT
  return value * prescale;
#else
  return value;
#endif
}

INLINE int span_inside(Line line, int centre, int reach) {
  return max(0, min(centre + reach, line.imageSize - 1) - max(centre - reach, 0) + 1);
}

INLINE bool in_image(Line line, int p) { return (uint)p < (uint)line.imageSize; }

INLINE ulong voxels_in(Window window, Block block, int3 p) {
  if (BORDER != IGNORE) return window.count;
  ulong box = (ulong)span_inside(block.x, p.x, window.radius.x) *
              span_inside(block.y, p.y, window.radius.y) *
              span_inside(block.z, p.z, window.radius.z);
  int3 side = 2 * window.radius + 1;
  if (SHAPE == SQUARE) return box;
  if (box == (ulong)side.x * side.y * side.z) return window.count;
  ulong count = 0;
  for (int c = 0; c < window.columnCount; c++) {
    int4 column = window.columns[c];
    if (in_image(block.x, p.x + column.x) && in_image(block.z, p.z + column.z))
      count += span_inside(block.y, p.y, column.y);
  }
  return count;
}

#if REDUCTION == MEAN && IN_FLOAT
INLINE OUT finish(TOTAL total, Window window, global const IN *in, Block block, int3 p) {
  float mean = total / (float)voxels_in(window, block, p) * window.unscale;
  return isfinite(total) ? clamp(mean, -FLT_MAX, FLT_MAX) : total;
}
#elif REDUCTION == MEAN
INLINE OUT finish(TOTAL total, Window window, global const IN *in, Block block, int3 p) {
  TOTAL count = (TOTAL)voxels_in(window, block, p);
  uint level = (uint)(total / count);
  long toHalf = (long)count - 2 * (long)(total - level * count);
  if (toHalf <= 0 || SHAPE == ELLIPSOID) return (OUT)(level + (toHalf <= 0));
  // In 2D, ImageJ rounds the mean to float first, which can lift it to the half.
  int spareBits = 23 - (31 - (int)clz(level));
  return (OUT)(level + (toHalf <= (long)(count >> spareBits)));
}
#elif IN_FLOAT && SHAPE == ELLIPSOID
// ImageJ starts from the window's first voxel, and never leaves a NaN.
INLINE OUT finish(TOTAL total, Window window, global const IN *in, Block block, int3 p) {
  int3 first = (int3)(INT_MAX);
  for (int c = 0; c < window.columnCount; c++) {
    int4 column = window.columns[c];
    int3 top = p + (int3)(column.x, -column.y, column.z);
    if (top.z > first.z) break;
    if (BORDER == IGNORE) {
      if (!in_image(block.x, top.x) || !in_image(block.z, top.z)) continue;
      top.y = max(top.y, 0);
    }
    if (top.y < first.y) first = top;
  }
  return isnan(pixel(in, block, first)) ? NAN : total;
}
#else
INLINE OUT finish(TOTAL total, Window window, global const IN *in, Block block, int3 p) {
#if IN_FLOAT
  return combine(total, REDUCTION == MINIMUM ? FLT_MAX : -FLT_MAX);
#else
  return (OUT)total;
#endif
}
#endif
