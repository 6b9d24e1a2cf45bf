// What the median or another percentile of a window is, whichever kernel finds it. Pixels are
// compared as keys: unsigned integers in the order of their values.
//
//   IS_ELLIPSOID  follows the rules of ImageJ's 3D filters instead of its 2D filters
//   IS_MEDIAN     an even count combines its two middle values
//   CAN_MISS      a window may lose pixels: ignored ones, or NaN under the 2D rules

// The key of a pixel that is left out. It sorts last.
#define MISSING UINT_MAX

INLINE uint key_of(IN value) {
#if IN_FLOAT
  uint bits = as_uint(value);
  return isnan(value) ? MISSING - IS_ELLIPSOID : bits ^ ((uint)((int)bits >> 31) | 0x80000000u);
#else
  return value;
#endif
}

INLINE IN value_of(uint key) {
#if IN_FLOAT
  return as_float(key ^ ((uint)((int)~key >> 31) | 0x80000000u));
#else
  return (IN)key;
#endif
}

// The key at three located offsets.
INLINE uint key_at(global const IN *in, IN fill, int x, int y, int z) {
  return is_ignored(x, y, z) ? MISSING : key_of(pixel_at(in, fill, x, y, z));
}

INLINE uint key(global const IN *in, Block block, int3 p) {
  return key_at(in, block.fill, locate(block.x, p.x), locate(block.y, p.y), locate(block.z, p.z));
}

INLINE bool needs_two_values(int count) { return CAN_MISS && IS_MEDIAN && count % 2 == 0; }

// The median of an even count.
INLINE IN between(uint lower, uint upper, uint centre) {
#if !IS_ELLIPSOID
  return value_of(clamp(centre, lower, upper));
#elif IN_FLOAT
  return 0.5f * (value_of(lower) + value_of(upper));
#else
  return (IN)((lower + upper + 1) / 2);
#endif
}
