// What the variance of a window is. A TOTAL holds the sum of the pixels and the sum of their squares:
// exactly in a ulong2, or for floats in a float4, where each sum is followed by its rounding error.

// An ellipsoid divides by one less than its count.
#define LOST (SHAPE == ELLIPSOID)

#if IN_FLOAT
// Pixels are this much smaller in a window whose squares overflow.
#define SHRINK_EXPONENT 76

INLINE TOTAL term(IN value, float prescale) {
  float square = product_of(value, value);
  return (TOTAL)(value * prescale, 0, square, fma(value, value, -square));
}

INLINE TOTAL combine(TOTAL a, TOTAL b) {
  float2 sum = a.even + b.even, part = sum - a.even;
  float2 error = ((a.even - (sum - part)) + (b.even - part)) + (a.odd + b.odd);
  float2 high = sum + error, low = error - (high - sum);
  return (TOTAL)(high.x, low.x, high.y, low.y);
}

// The squares about a float near the mean, less what that float is off by.
INLINE float variance_of(float2 sum, float2 squares, float count) {
  float mean = sum.x / count, off = fma(-count, mean, sum.x) + sum.y;
  float product = product_of(mean, sum.x), lost = fma(mean, sum.x, -product) + mean * sum.y;
  float spread = (squares.x - product) + ((squares.y - lost) - mean * off) - off * (off / count);
  return fmax(spread, 0.0f) / (count - LOST);
}

float huge_variance(Window window, global const IN *in, Block block, int3 p, float count) {
  TOTAL total = 0;
  for (int c = 0; c < window.columnCount; c++) {
    int4 column = window.columns[c];
    for (int dy = -column.y; dy <= column.y; dy++) {
      float value = pixel(in, block, p + (int3)(column.x, dy, column.z));
      total = combine(total, term(ldexp(value, -SHRINK_EXPONENT), 1));
    }
  }
  return ldexp(variance_of(total.lo, total.hi, count), 2 * SHRINK_EXPONENT);
}

INLINE OUT finish(TOTAL total, Window window, global const IN *in, Block block, int3 p) {
  float count = (float)voxels_in(window, block, p);
  if (count == LOST) return 0;
  if (!isfinite(total.x)) return NAN;
  return total.z < FLT_MAX / 2 ? variance_of(total.lo * window.unscale, total.hi, count)
                               : huge_variance(window, in, block, p, count);
}
#else
INLINE TOTAL term(IN value, float prescale) {
  uint square = (uint)value * value;
  return (TOTAL)(value, SHAPE == ELLIPSOID ? (uint)convert_float_rte(square) : square);
}

INLINE TOTAL combine(TOTAL a, TOTAL b) { return a + b; }

// ImageJ's formula, with each of its roundings.
float variance_of(ulong sum, ulong squares, uint count) {
  if (count == LOST) return 0;
  ulong ofMean = divide_wide(nearest_product(sum, sum, 0), count);
  ulong spread = add_wide(nearest_wide(squares, 0), ofMean ^ SIGN);
  return narrow(divide_wide(spread, count - LOST));
}

INLINE OUT finish(TOTAL total, Window window, global const IN *in, Block block, int3 p) {
  return to_output(variance_of(total.x, total.y, (uint)voxels_in(window, block, p)), 0.5f);
}
#endif
