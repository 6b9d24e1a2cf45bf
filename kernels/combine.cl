// A formula of two blocks, pixel by pixel.
//
//   OTHER                   the element type of the second block
//   FORMULA(first, second)  made of the operators below, over, hypot, and constants from index 1 on

INLINE float plus(float a, float b) { return a + b; }

INLINE float minus(float a, float b) { return a - b; }

INLINE float times(float a, float b) { return product_of(a, b); }

INLINE float over_or(float dividend, float divisor, float ifZero) {
  return divisor == 0 ? ifZero : over(dividend, divisor);
}

INLINE float if_less(float a, float b, float then, float otherwise) {
  return a < b ? then : otherwise;
}

KERNEL combine(BLOCKS, global const OTHER *restrict other, int16 otherLayout,
               constant float *constants) {
  Block first = block_of(inLayout), second = block_of(otherLayout);
  STORE_EACH(to_output(FORMULA(in[offset_of(first, p)], other[offset_of(second, p)]), 0.5f));
}
