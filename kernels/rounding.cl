// A quotient and a square root that round as Java's do, on any device.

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

// OpenCL's root may be 3 ulp off. After one correction, the products with its neighbours say
// exactly whether one of them is nearer.
INLINE float root(float square) {
  if (square == 0 || !isfinite(square)) return square;
  int exponent;
  float scaled = frexp(square, &exponent);
  scaled *= 1 + (exponent & 1);
  float close = sqrt(scaled);
  close += fma(-close, close, scaled) / (2 * close);
  float below = as_float(as_int(close) - 1), above = as_float(as_int(close) + 1);
  if (fma(-close, below, scaled) <= 0) close = below;
  else if (fma(-close, above, scaled) > 0) close = above;
  return ldexp(close, (exponent - (exponent & 1)) / 2);
}
