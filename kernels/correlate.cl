// Correlation with any mask. The mask is cut into panels that fit local memory with a tile; each
// work-item slides one column of a panel down RUN outputs, which reuses its inputs from registers.
//
//   ARITHMETIC                 FLOATS; INTEGERS; or ROUNDED_PRODUCTS, where ImageJ rounds them
//   COMPENSATED                FLOATS only: carries the rounding error of the sum of columns
//   PANEL_WIDTH, PANEL_HEIGHT  the part of the mask that one tile load serves
//   LAST_PANEL_HEIGHT          the rows of the lowest panels
//   TILE_WIDTH, RUN            a group computes TILE_WIDTH columns, RUN rows per work-item

#define FLOATS 0
#define INTEGERS 1
#define ROUNDED_PRODUCTS 2

#if ARITHMETIC == FLOATS
#pragma OPENCL FP_CONTRACT ON
typedef float Column;
typedef float2 Total;

INLINE Column add_product(Column sum, float weight, float value) { return weight * value + sum; }

INLINE Total add_column(Total total, Column column) {
  float sum = total.x + column;
  return (float2)(sum, COMPENSATED ? total.y + (column - (sum - total.x)) : 0);
}

// The host has scaled the weights already.
INLINE float scaled(Total total, ulong scaleDigits, int scaleExponent) {
  return isfinite(total.x) ? total.x + total.y : total.x;
}
#else
typedef long Total;
// Floats are the whole sums of an earlier pass, up to 2^24.
#if ARITHMETIC == INTEGERS && !IN_FLOAT
typedef int Column;
#else
typedef long Column;
#endif

INLINE Column add_product(Column sum, SAMPLE weight, SAMPLE value) {
  return sum + (ARITHMETIC == INTEGERS ? (Column)weight * (Column)value : (Column)(weight * value));
}

INLINE Total add_column(Total total, Column column) { return total + column; }

// Java's (float) (total * scale), where the scale is the double scaleDigits * 2^scaleExponent, done
// in integers because many devices have no doubles. Both roundings matter, next to a tie.
INLINE float scaled(Total total, ulong scaleDigits, int scaleExponent) {
  if (OUT_FLOAT) return total;
  if (total <= 0) return 0;
  int shift = (int)clz(total);
  ulong digits = (ulong)total << shift;
  ulong high = mul_hi(digits, scaleDigits) | (digits * scaleDigits != 0);
  int spare = 11 - (int)clz(high);
  ulong rounded = (high + (1UL << (spare - 1)) - 1 + ((high >> spare) & 1)) >> spare;
  return convert_float_rte(rounded) * as_float((127 + scaleExponent + 64 - shift + spare) << 23);
}
#endif

#define TILE_HEIGHT (GROUP / TILE_WIDTH * RUN)

// The weights come with y fastest, then x, then z.
KERNEL correlate(BLOCKS, global const SAMPLE *restrict weights, int4 maskSize, ulong scaleDigits,
                 int scaleExponent) {
  Block source = block_of(inLayout), target = block_of(outLayout);
  int3 corner = start_of(target) + GROUP_INDEX * (int3)(TILE_WIDTH, TILE_HEIGHT, 1);
  int3 inTile = (int3)(ITEM % TILE_WIDTH, ITEM / TILE_WIDTH * RUN, 0);
  local SAMPLE tile[LOAD_HEIGHT * PITCH];

  Total totals[RUN];
#pragma unroll
  for (int i = 0; i < RUN; i++) totals[i] = 0;

  int across = CEIL_DIV(maskSize.x, PANEL_WIDTH), down = CEIL_DIV(maskSize.y, PANEL_HEIGHT);
  for (int n = 0; n < across * down * maskSize.z; n++) {
    int3 panel =
        (int3)(n % across * PANEL_WIDTH, n / across % down * PANEL_HEIGHT, n / across / down);
    load_tile(tile, in, source, corner + panel - maskSize.xyz / 2);
    barrier(CLK_LOCAL_MEM_FENCE);

    int columns = min(PANEL_WIDTH, maskSize.x - panel.x), rows = maskSize.y - panel.y;
    for (int x = 0; x < columns; x++) {
      global const SAMPLE *column =
          weights + (panel.z * maskSize.x + panel.x + x) * maskSize.y + panel.y;
      SAMPLE line[RUN + PANEL_HEIGHT - 1];
      Column sums[RUN];
#pragma unroll
      for (int i = 0; i < RUN + PANEL_HEIGHT - 1; i++)
        line[i] = tile[(inTile.y + i) * PITCH + inTile.x + x];
#pragma unroll
      for (int i = 0; i < RUN; i++) sums[i] = 0;
#pragma unroll
      for (int k = 0; k < PANEL_HEIGHT; k++) {
        if (k < LAST_PANEL_HEIGHT || k < rows) {
          SAMPLE weight = column[k];
#pragma unroll
          for (int i = 0; i < RUN; i++) sums[i] = add_product(sums[i], weight, line[i + k]);
        }
      }
#pragma unroll
      for (int i = 0; i < RUN; i++) totals[i] = add_column(totals[i], sums[i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

#pragma unroll
  for (int i = 0; i < RUN; i++) {
    int3 p = corner + inTile + (int3)(0, i, 0);
    if (holds_voxel(target, p))
      out[offset_of(target, p)] = to_output(scaled(totals[i], scaleDigits, scaleExponent), 0.5f);
  }
}
