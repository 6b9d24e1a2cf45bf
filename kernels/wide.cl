// Java's 64-bit floating point, as integer arithmetic on its bits: many devices lack the type.
// What is made of floats and pixel counts never overflows it or becomes subnormal.

#define SIGN (1UL << 63)
#define HIDDEN_BIT (1UL << 52)
#define NOT_FINITE 0x7ff
#define UNIT_EXPONENT (1023 + 61)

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

// A number is its digits times two to this power.
INLINE int power_of(ulong number) { return exponent_of(number) - UNIT_EXPONENT; }

// Rounds digits times a power of two, ties to even. Their last bit also stands for any lost below.
INLINE ulong nearest_wide(ulong digits, int power) {
  if (digits == 0) return 0;
  int zeros = (int)clz(digits);
  ulong kept = digits << zeros >> 11, rest = digits << zeros & 0x7ff;
  kept += rest + (kept & 1) > 0x400 ? 1UL : 0UL;
  return ((ulong)(power + UNIT_EXPONENT + 1 - zeros) << 52) + kept;
}

INLINE ulong add_wide(ulong one, ulong other) {
  bool isLarger = one << 1 >= other << 1;
  ulong large = isLarger ? one : other, small = isLarger ? other : one;
  if (exponent_of(large) == NOT_FINITE) return (large ^ small) == SIGN ? large | 1 : large;
  if (small << 1 == 0) return large << 1 == 0 ? large & small : large;
  int shift = min(exponent_of(large) - exponent_of(small), 63);
  ulong aligned = digits_of(small) >> shift;
  aligned |= aligned << shift != digits_of(small) ? 1UL : 0UL;
  ulong sum = (large ^ small) & SIGN ? digits_of(large) - aligned : digits_of(large) + aligned;
  return sum == 0 ? 0 : (large & SIGN) | nearest_wide(sum, power_of(large));
}

// Of two whole numbers and a power of two.
INLINE ulong nearest_product(ulong one, ulong other, int power) {
  ulong high = mul_hi(one, other), low = one * other;
  if (high == 0) return nearest_wide(low, power);
  int zeros = (int)clz(high);
  return nearest_wide(high << zeros | low >> (64 - zeros) | (low << zeros != 0), power + 64 - zeros);
}

// For finite numbers, of which the second is not 0.
INLINE ulong multiply_wide(ulong one, ulong other) {
  ulong digits = one << 1 == 0 ? 0 : digits_of(one);
  return ((one ^ other) & SIGN) |
         nearest_product(digits, digits_of(other), power_of(one) + power_of(other));
}

INLINE ulong divide_wide(ulong number, uint divisor) {
  if (number << 1 == 0) return number;
  ulong first = digits_of(number) / divisor;
  int room = (int)clz(first) - 1;
  ulong rest = (digits_of(number) - first * divisor) << room, second = rest / divisor;
  ulong digits = first << room | second | (second * divisor != rest);
  return (number & SIGN) | nearest_wide(digits, power_of(number) - room);
}

// For a number within the range of normal floats, or 0.
INLINE float narrow(ulong number) {
  float size = number << 1 == 0 ? 0 : ldexp(convert_float_rte(digits_of(number)), power_of(number));
  return number & SIGN ? -size : size;
}
