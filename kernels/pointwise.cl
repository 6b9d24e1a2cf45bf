// Steps that read one pixel of each input.

// Also converts integers to floats. The output may be a part of a larger block, at an offset.
KERNEL copy(BLOCKS) {
  out += outLayout.LAYOUT_OFFSET;
  Block source = block_of(inLayout);
  STORE_EACH((OUT)in[offset_of(source, p)]);
}

INLINE IN difference(IN a, IN b) {
#if IN_FLOAT
  return a - b;
#else
  return sub_sat(a, b);
#endif
}

KERNEL subtract(BLOCKS, global const IN *restrict other, int16 otherLayout) {
  Block first = block_of(inLayout), second = block_of(otherLayout);
  STORE_EACH((OUT)difference(in[offset_of(first, p)], other[offset_of(second, p)]));
}

// OpenCL's division may be 2.5 ulp off. Correcting by the exact residual rounds as Java does.
INLINE float divide(float dividend, float divisor, float reciprocal) {
  float quotient = dividend * reciprocal;
  if (!isfinite(quotient)) return quotient;
  quotient = fma(fma(-quotient, divisor, dividend), reciprocal, quotient);
  return fma(fma(-quotient, divisor, dividend), reciprocal, quotient);
}

KERNEL sharpen(BLOCKS, global const IN *restrict blurred, int16 blurredLayout, float weight,
               float reciprocal) {
  Block first = block_of(inLayout), second = block_of(blurredLayout);
  STORE_EACH(to_output(divide(in[offset_of(first, p)] - weight * blurred[offset_of(second, p)],
                              1.0f - weight, reciprocal),
                       0.5f));
}
