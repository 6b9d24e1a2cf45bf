// Lays the pixels of a block, or the weights of a mask, end to end as residues.
//
//   RUN             the values that a work-item takes
//   BAND_EXPONENTS  the exponents in one band of pixels

INLINE int float_exponent(float value) { return as_uint(value) >> 23 & 0xff; }

// A whole number for a float whose exponent is from band.x to band.y, in units of the last digit
// of a float with the exponent band.z. Other floats give 0.
INLINE long whole_part(float value, int4 band, int kind) {
  int exponent = float_exponent(value);
  long digits = (as_uint(value) & 0x7fffff) | (exponent == 0 ? 0 : 0x800000);
  if (exponent < band.x || exponent > band.y) return 0;
  if (kind == MARKS) return 1;
  int shift = max(exponent, 1) - band.z;
  long size = kind == SIGNS ? digits != 0 && !isnan(value)
              : shift < 0   ? digits >> -shift
                            : digits << shift;
  return as_int(value) < 0 ? -size : size;
}

// Pixels go in backwards, since the way back through the transform reverses the line.
KERNEL load_residues(int4 firstGroup, global const IN *restrict in, int16 inLayout,
                     global uint *restrict lines, int16 cut, int4 origin, int direction, int4 band,
                     int kind, int4 factors) {
  Block source = block_of(inLayout);
  int3 group = GROUP_INDEX;
  int3 corner = origin.xyz + block_corner(cut, group.z);
#pragma unroll
  for (int n = 0; n < RUN; n++) {
    int i = (group.x * RUN + n) * GROUP + ITEM;
    uint place = direction * i & (1 << cut.CUT_LEVELS) - 1;
    IN value = pixel(in, source, corner + unravel(place, cut.CUT_WIDTH, cut.CUT_HEIGHT));
#pragma unroll
    for (int k = 0; k < 3; k++) {
      if (k < cut.CUT_PRIMES) {
#if IN_FLOAT
        long whole = whole_part(value, band, kind);
        uint factor = k == 0 ? factors.x : k == 1 ? factors.y : factors.z;
        uint size = times(reduced(abs(whole), modulus(k)), factor, modulus(k));
        lines[line_start(cut, group.z, k) + i] = whole < 0 ? minus(0, size, modulus(k)) : size;
#else
        lines[line_start(cut, group.z, k) + i] = value;
#endif
      }
    }
  }
}

// Each group gives a bit for each band that its share of the floats reaches: see Round.bandBit.
KERNEL find_bands(int4 firstGroup, global const float *restrict in, int count, int groups,
                  global uint *restrict found) {
  local uint together;
  if (ITEM == 0) together = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint bands = 0;
#pragma unroll 4
  for (int i = GROUP_INDEX.x * GROUP + ITEM; i < count; i += groups * GROUP) {
    float value = in[i];
    int band = (float_exponent(value) + 1) / BAND_EXPONENTS + (isinf(value) ? 1 : 0);
    bands |= as_uint(value) << 1 == 0 ? 0 : 1 << band;
  }
  atomic_or(&together, bands);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (ITEM == 0) found[GROUP_INDEX.x] = together;
}
