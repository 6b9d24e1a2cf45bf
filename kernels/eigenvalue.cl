// An eigenvalue of each voxel's symmetric 3 x 3 matrix, by Jacobi's rotations. In float, the closed
// formula loses half its digits where two eigenvalues meet, as they do in any tube or sheet.

#define SWEEPS 4

float eigenvalue_of(float3 diagonal, float3 off, int larger) {
  if (!all(isfinite(diagonal)) || !all(isfinite(off))) return NAN;
  float3 sizes = fmax(fabs(diagonal), fabs(off));
  int exponent;
  frexp(fmax(fmax(sizes.x, sizes.y), sizes.z), &exponent);
  diagonal = ldexp(diagonal, (int3)(-exponent));
  off = ldexp(off, (int3)(-exponent));

  // Each turn clears the element between the first two axes, then renames the axes. The elements
  // off the diagonal are xy, yz and zx.
#pragma unroll 3
  for (int turn = 0; turn < 3 * SWEEPS; turn++) {
    float gap = diagonal.y - diagonal.x, twice = 2 * off.x;
    float divisor = gap + copysign(sqrt(gap * gap + twice * twice), gap);
    float tangent = fabs(twice) < 0x1p-40f ? 0 : twice / divisor;
    float cosine = rsqrt(1 + tangent * tangent), sine = tangent * cosine;
    diagonal = (float3)(diagonal.y + tangent * off.x, diagonal.z, diagonal.x - tangent * off.x);
    off = (float3)(sine * off.z + cosine * off.y, cosine * off.z - sine * off.y, 0);
  }
  float low = fmin(diagonal.x, diagonal.y), high = fmax(diagonal.x, diagonal.y);
  float value = larger == 0   ? fmax(high, diagonal.z)
                : larger == 1 ? clamp(diagonal.z, low, high)
                              : fmin(low, diagonal.z);
  return ldexp(value, exponent);
}

#define AT(block) block[offset_of(block_of(block##Layout), p)]

// The input is xx. The wanted eigenvalue has so many larger ones.
KERNEL eigenvalue(BLOCKS, global const float *restrict xy, int16 xyLayout,
                  global const float *restrict xz, int16 xzLayout, global const float *restrict yy,
                  int16 yyLayout, global const float *restrict yz, int16 yzLayout,
                  global const float *restrict zz, int16 zzLayout, int larger) {
  STORE_EACH(eigenvalue_of((float3)(AT(in), AT(yy), AT(zz)), (float3)(AT(xy), AT(yz), AT(xz)), larger));
}
