// A formula of two blocks, pixel by pixel.
//
//   OTHER                   the element type of the second block
//   FORMULA(first, second)  made of the operators below, and of constants from index 1 on

INLINE float minus(float a, float b) { return a - b; }

INLINE float times(float a, float b) { return a * b; }

// OpenCL's division may be 2.5 ulp off. A correction by the residual comes within one, and the
// residuals of that and its neighbour are exact, so the smaller one marks Java's result.
INLINE float over(float dividend, float divisor) {
  if (dividend == 0 || divisor == 0 || !isfinite(dividend) || !isfinite(divisor)) {
    return dividend / divisor;
  }
  int up, down;
  float a = frexp(fabs(dividend), &up), b = frexp(fabs(divisor), &down);
  float close = a / b;
  close += fma(-close, b, a) / b;
  float residual = fma(-close, b, a);
  float next = as_float(as_int(close) + (residual > 0 ? 1 : -1));
  float best = fabs(fma(-next, b, a)) < fabs(residual) ? next : close;
  return ldexp((dividend < 0) == (divisor < 0) ? best : -best, up - down);
}

INLINE float over_or(float dividend, float divisor, float ifZero) {
  return divisor == 0 ? ifZero : over(dividend, divisor);
}

KERNEL combine(BLOCKS, global const OTHER *restrict other, int16 otherLayout,
               constant float *constants) {
  Block first = block_of(inLayout), second = block_of(otherLayout);
  STORE_EACH(to_output(FORMULA(in[offset_of(first, p)], other[offset_of(second, p)]), 0.5f));
}
