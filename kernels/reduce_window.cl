// The window of a reduction. A file of rules follows, which says what a pixel adds to a total
// (term), how totals join (combine), and what pixel a whole window gives (finish).
//
//   REDUCTION  one of those below
//   SHAPE      SQUARE, DISC or ELLIPSOID; an ellipsoid follows the rules of ImageJ's 3D filters
//   TOTAL      a type that holds a whole window's total
//
// A window is a list of columns along y: (dx, half height, dz, unused). Ignored pixels read as a
// value that changes no total.

#define MEAN 0
#define MINIMUM 1
#define MAXIMUM 2
#define VARIANCE 3
#define EXACT_MEAN 4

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
