// A mask's sum with each of ImageJ's roundings: see OrderedSum.java.
//
//   WIDE         1 for a sum in 64 bits. The scale comes as the bits of the sum's type.
//   HAS_DOUBLES  1 where the device has that type

#if WIDE && HAS_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double Sum;
INLINE Sum add(Sum sum, float product) { return sum + product; }
INLINE float scaled(Sum sum, ulong scale) { return (float)(sum * as_double(scale)); }
#elif WIDE
typedef ulong Sum;
INLINE Sum add(Sum sum, float product) { return add_wide(sum, widen(product)); }
INLINE float scaled(Sum sum, ulong scale) { return narrow(multiply_wide(sum, scale)); }
#else
typedef float Sum;
INLINE Sum add(Sum sum, float product) { return sum + product; }
INLINE float scaled(Sum sum, ulong scale) { return product_of(sum, as_float((uint)scale)); }
#endif

// A work-item's outputs lie in one column, so they share each weight and each x.
KERNEL sum_in_order(BLOCKS, global const float *restrict weights, int4 size, ulong scale,
                    float rounding) {
  Block source = block_of(inLayout);
  int3 first = sheet_voxel(block_of(outLayout), GROUP_INDEX, 0);
  if (!holds_voxel(block_of(outLayout), first)) return;
  int2 corner = first.xy - size.xy / 2;
  in += locate(source.z, first.z);

  Sum sums[SHEET_RUN] = {0};
  for (int y = 0; y < size.y; y++) {
    global const IN *rows[SHEET_RUN];
#pragma unroll
    for (int n = 0; n < SHEET_RUN; n++) rows[n] = in + locate(source.y, corner.y + y + n);
    for (int x = 0; x < size.x; x++) {
      int column = locate(source.x, corner.x + x);
      float weight = *weights++;
#pragma unroll
      for (int n = 0; n < SHEET_RUN; n++)
        sums[n] = add(sums[n], product_of(weight, rows[n][column]));
    }
  }
  STORE_EACH(to_output(scaled(sums[n], scale), rounding));
}
