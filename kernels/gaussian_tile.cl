// A Gaussian along x, y or both, on a tile in local memory, in ImageJ's order of operations.
//
//   BLUR_X, BLUR_Y           which passes run; z runs as y on a block with its axes swapped
//   TAPS                     the most one-sided taps that this program serves
//   HAS_TAILS                outside pixels are 0, and tail weights stand for the edge pixel
//   TILE_WIDTH, TILE_HEIGHT  outputs per group
//   RUN                      outputs that a work-item computes from one set of registers
//   LOADS_LATE               each pixel is loaded just before its first tap, which saves registers

#define HALO (TAPS - 1)
#define HALO_X (BLUR_X * HALO)
#define HALO_Y (BLUR_Y * HALO)
#define ROWS_PITCH (TILE_WIDTH | 1)

// Blurs RUN pixels of a line, the first of which is at centre and has the image coordinate first.
// The table holds the weights, then the tails.
INLINE void blur_run(float *result, local const float *centre, int step, int first, int length,
                     constant float *table, int taps) {
  float line[RUN + 2 * HALO];
#pragma unroll
  for (int i = 0; i < RUN + 2 * HALO; i++)
    if (!LOADS_LATE || (i >= HALO && i < HALO + RUN)) line[i] = centre[(i - HALO) * step];
#pragma unroll
  for (int i = 0; i < RUN; i++) result[i] = product_of(line[HALO + i], table[0]);

  if (HAS_TAILS && (first < taps || first + RUN > length - taps)) {
#pragma unroll
    for (int i = 0; i < RUN; i++) {
      int before = first + i, after = length - 1 - before;
      if (before < taps) result[i] += product_of(table[taps + before], centre[-first * step]);
      if (after >= 0 && after < taps - (before < taps))
        result[i] += product_of(table[taps + after], centre[(i + after) * step]);
    }
  }

#pragma unroll
  for (int k = 1; k < TAPS; k++) {
#if LOADS_LATE
    line[HALO - k] = centre[-k * step];
    line[HALO + RUN - 1 + k] = centre[(RUN - 1 + k) * step];
#endif
    // A zero weight would not do for the spare taps: it spreads NaN.
    if (k < taps) {
#pragma unroll
      for (int i = 0; i < RUN; i++)
        result[i] += product_of(table[k], line[HALO + i - k] + line[HALO + i + k]);
    }
  }
}

KERNEL blur_tile(BLOCKS, constant float *tableX, int tapsX, constant float *tableY, int tapsY,
                 float rounding) {
  Block source = block_of(inLayout), target = block_of(outLayout);
  int3 corner = start_of(target) + GROUP_INDEX * (int3)(TILE_WIDTH, TILE_HEIGHT, 1);
  float result[RUN];

  local float tile[LOAD_HEIGHT * PITCH];
  load_tile(tile, in, source, corner - (int3)(HALO_X, HALO_Y, 0));
  barrier(CLK_LOCAL_MEM_FENCE);

#if BLUR_X
  local float rows[LOAD_HEIGHT * ROWS_PITCH];
  for (uint run = ITEM; run < LOAD_HEIGHT * (TILE_WIDTH / RUN); run += GROUP) {
    int x = run / LOAD_HEIGHT * RUN, y = run % LOAD_HEIGHT;
    blur_run(result, tile + y * PITCH + x + HALO, 1, corner.x + x, source.x.imageSize, tableX,
             tapsX);
#pragma unroll
    for (int i = 0; i < RUN; i++) rows[y * ROWS_PITCH + x + i] = result[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#else
  local float *rows = tile;
#endif

  for (uint run = ITEM; run < TILE_WIDTH * (TILE_HEIGHT / RUN); run += GROUP) {
    int x = run % TILE_WIDTH, y = run / TILE_WIDTH * RUN;
    local const float *centre = rows + (y + HALO_Y) * ROWS_PITCH + x;
    int3 p = corner + (int3)(x, y, 0);
    if (!holds_voxel(target, p)) continue;
#if BLUR_Y
    blur_run(result, centre, ROWS_PITCH, p.y, source.y.imageSize, tableY, tapsY);
#else
#pragma unroll
    for (int i = 0; i < RUN; i++) result[i] = centre[i * ROWS_PITCH];
#endif
    int offset = offset_of(target, p);
#pragma unroll
    for (int i = 0; i < RUN; i++)
      if (holds(target.y, p.y + i))
        out[offset + i * target.y.stride] = to_output(result[i], rounding);
  }
}
