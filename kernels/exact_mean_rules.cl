// ImageJ's mean of floats, where its 64-bit sum is exact. The prescale makes each pixel a whole
// number, and TOTAL is a ulong that wraps round for negative sums.

INLINE TOTAL term(IN value, float prescale) { return (ulong)(long)(value * prescale); }

INLINE TOTAL combine(TOTAL a, TOTAL b) { return a + b; }

float mean_of(long total, uint count) {
  float size = narrow(divide_wide(nearest_wide(abs(total), 0), count));
  return total < 0 ? -size : size;
}

INLINE OUT finish(TOTAL total, Window window, global const IN *in, Block block, int3 p) {
  return mean_of((long)total, (uint)voxels_in(window, block, p)) * window.unscale;
}
