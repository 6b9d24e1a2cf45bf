// Adds planes to the running totals of a projection, in order, as ImageJ's Z Project does.
//
//   METHOD  one of those below
//   WIDE    1 for the mean of floats, which ImageJ adds in 64 bits and without NaN. Many devices
//           lack that type, so its bits are added as integers. Projection.java has their layout.

#define PROJECT_MAX 0
#define PROJECT_MIN 1
#define PROJECT_MEAN 2
#define PROJECT_SUM 3

#define WORD_BITS 22
#define COUNT 3
#define SIGN (1UL << 63)
#define HIDDEN_BIT (1UL << 52)
#define NOT_FINITE 0x7ff

// The 64-bit form of a float that is not NaN.
INLINE ulong widen(float value) {
  uint bits = as_uint(value);
  ulong sign = (ulong)(bits >> 31) << 63;
  int exponent = bits >> 23 & 0xff;
  uint digits = bits & 0x7fffff;
  if (exponent == 0xff) return sign | (ulong)NOT_FINITE << 52;
  if (exponent == 0) {
    if (digits == 0) return sign;
    int shift = (int)clz(digits) - 8;
    digits = digits << shift & 0x7fffff;
    exponent = 1 - shift;
  }
  return sign | (ulong)(exponent + 1023 - 127) << 52 | (ulong)digits << 29;
}

INLINE int exponent_of(ulong number) { return (int)(number >> 52) & NOT_FINITE; }

// With nine spare bits below them.
INLINE ulong digits_of(ulong number) { return ((number & (HIDDEN_BIT - 1)) | HIDDEN_BIT) << 9; }

// Rounds to the nearest, and ties to even. Sums of floats never overflow or become subnormal.
INLINE ulong add_wide(ulong one, ulong other) {
  bool isLarger = one << 1 >= other << 1;
  ulong large = isLarger ? one : other, small = isLarger ? other : one;
  if (exponent_of(large) == NOT_FINITE) return (large ^ small) == SIGN ? large | 1 : large;
  if (small << 1 == 0) return large << 1 == 0 ? large & small : large;
  int shift = min(exponent_of(large) - exponent_of(small), 63);
  ulong aligned = digits_of(small) >> shift;
  aligned |= aligned << shift != digits_of(small) ? 1UL : 0UL;
  ulong sum = (large ^ small) & SIGN ? digits_of(large) - aligned : digits_of(large) + aligned;
  if (sum == 0) return 0;
  int zeros = (int)clz(sum);
  ulong digits = sum << zeros >> 11, rest = sum << zeros & 0x7ff;
  digits += rest + (digits & 1) > 0x400 ? 1UL : 0UL;
  return (large & SIGN) | (((ulong)(exponent_of(large) + 1 - zeros) << 52) + digits);
}

INLINE float add(float total, float value) {
#if METHOD == PROJECT_MAX
  return value > total ? value : total;
#elif METHOD == PROJECT_MIN
  return value < total ? value : total;
#else
  return total + value;
#endif
}

KERNEL project(BLOCKS, global const float *restrict totals, int16 totalsLayout, int firstPlane,
               int planes) {
  Block source = block_of(inLayout), earlier = block_of(totalsLayout), target = block_of(outLayout);
  for (int n = 0; n < SHEET_RUN; n++) {
    int3 p = sheet_voxel(target, GROUP_INDEX, n);
    if (!holds_voxel(target, p)) continue;
    global const IN *column = in + offset_of(source, (int3)(p.xy, firstPlane));
    global const float *before = totals + offset_of(earlier, p);
    global float *after = out + offset_of(target, p);
#if WIDE
    ulong sum = 0;
    for (int word = 0; word < COUNT; word++) {
      sum |= (ulong)before[word * earlier.z.stride] << word * WORD_BITS;
    }
    float count = before[COUNT * earlier.z.stride];
    for (int z = 0; z < planes; z++) {
      float value = column[z * source.z.stride];
      if (isnan(value)) continue;
      sum = add_wide(sum, widen(value));
      count += 1;
    }
    for (int word = 0; word < COUNT; word++) {
      after[word * target.z.stride] = (float)(sum >> word * WORD_BITS & ((1 << WORD_BITS) - 1));
    }
    after[COUNT * target.z.stride] = count;
#else
    float total = *before;
    for (int z = 0; z < planes; z++) total = add(total, column[z * source.z.stride]);
    *after = total;
#endif
  }
}
