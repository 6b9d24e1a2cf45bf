// What the mean, minimum and maximum of a window are. TOTAL is uint, ulong or float.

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
