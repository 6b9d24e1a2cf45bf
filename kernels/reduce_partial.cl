// A total that grows one step at a time. For floats, a long sum would otherwise lose digits.

#if REDUCTION == MEAN && IN_FLOAT
// A sum and its rounding error.
typedef float2 Partial;
#define NOTHING ((float2)(0))
INLINE Partial partial_of(TOTAL total) { return (float2)(total, -0.0f); }
INLINE TOTAL total_of(Partial sum) { return isfinite(sum.x) ? sum.x + sum.y : sum.x; }
INLINE Partial merge(Partial a, Partial b) {
  float sum = a.x + b.x;
  return (float2)(sum, (a.y + b.y) + (b.x - (sum - a.x)));
}
#else
typedef TOTAL Partial;
#if REDUCTION == VARIANCE || REDUCTION == EXACT_MEAN
#define NOTHING ((TOTAL)(0))
#elif IN_FLOAT
#define NOTHING NAN
#else
#define NOTHING (REDUCTION == MINIMUM ? ~(TOTAL)0 : 0)
#endif
INLINE Partial partial_of(TOTAL total) { return total; }
INLINE TOTAL total_of(Partial partial) { return partial; }
INLINE Partial merge(Partial a, Partial b) { return combine(a, b); }
#endif
