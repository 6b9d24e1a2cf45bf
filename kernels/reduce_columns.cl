// The reduction of a large window, from running totals down its columns.
//
// A work-item takes CHUNK outputs of one image column. In each column of the window they share a
// core; each output adds a suffix of the pixels above it and a prefix of those below. Nothing is
// ever subtracted, so NaN and huge values stay local, and the same code serves all reductions. A
// long core is read from the totals of whole chunks. Chunks start at multiples of CHUNK in the
// image, so tiling changes no bit.
//
// A square is one pass per axis, each with a single column, except for the variance.
//
//   CHUNK       outputs per work-item
//   TILE_WIDTH  image columns per group
//   TRANSPOSE   the output has x and y swapped, so that the next pass runs along x
//   FINISH      0 stores totals for a further pass

// The pixel in a row of the column at the located offsets x and z.
#define READ(row) partial_of(term(pixel_at(in, source.fill, x, locate(source.y, row), z), prescale))

INLINE int floor_div(int a, int b) { return (a < 0 ? a - b + 1 : a) / b; }

// The output's y counts chunks.
KERNEL total_chunks(int4 firstGroup, global const IN *restrict in, int16 inLayout,
                    global TOTAL *restrict out, int16 outLayout, float prescale) {
  Block source = block_of(inLayout), target = block_of(outLayout);
  int3 p = start_of(target) + GROUP_INDEX * (int3)(TILE_WIDTH, GROUP / TILE_WIDTH, 1) +
           (int3)(ITEM % TILE_WIDTH, ITEM / TILE_WIDTH, 0);
  if (!holds_voxel(target, p)) return;
  int x = locate(source.x, p.x), z = locate(source.z, p.z);
  Partial total = NOTHING;
#pragma unroll
  for (int i = 0; i < CHUNK; i++) total = merge(total, READ(p.y * CHUNK + i));
  out[offset_of(target, p)] = total_of(total);
}

#define TILE_HEIGHT (GROUP / TILE_WIDTH * CHUNK)

// Columns that reach less than chunkedFrom leave the chunk totals alone. The output's layout is
// given as it would be without TRANSPOSE.
KERNEL reduce_columns(BLOCKS, global const TOTAL *restrict chunks, int16 chunksLayout,
                      int chunkedFrom, float prescale, WINDOW_ARGUMENTS) {
  Block source = block_of(inLayout), target = block_of(outLayout), chunked = block_of(chunksLayout);
  Window window = WINDOW;
  int3 corner = (int3)(target.x.start, floor_div(target.y.start, CHUNK) * CHUNK, target.z.start) +
                GROUP_INDEX * (int3)(TILE_WIDTH, TILE_HEIGHT, 1);
  int3 inTile = (int3)(ITEM % TILE_WIDTH, ITEM / TILE_WIDTH * CHUNK, 0), p = corner + inTile;
  bool wanted = holds(target.x, p.x) && p.y < target.y.start + target.y.size;

  Partial results[CHUNK];
#pragma unroll
  for (int i = 0; i < CHUNK; i++) results[i] = NOTHING;

  for (int c = 0; wanted && c < columnCount; c++) {
    int4 column = columns[c];
    int x = locate(source.x, p.x + column.x), z = locate(source.z, p.z + column.z);
    int top = p.y - column.y, y = top + CHUNK - 1, coreEnd = p.y + column.y + 1;
    if (y > coreEnd) {
      for (int row = top; row < coreEnd; row++) {
#pragma unroll
        for (int i = 0; i < CHUNK; i++) results[i] = merge(results[i], READ(row + i));
      }
      continue;
    }

    Partial running = NOTHING;
    if (column.y >= chunkedFrom) {
      int chunk = floor_div(y + CHUNK - 1, CHUNK), endChunk = floor_div(coreEnd, CHUNK);
      for (; y < chunk * CHUNK; y++) running = merge(running, READ(y));
      int offset = offset_of(chunked, (int3)(p.x + column.x, chunk, p.z + column.z));
#pragma unroll 4
      for (; chunk < endChunk; chunk++, offset += chunked.y.stride)
        running = merge(running, partial_of(chunks[offset]));
      y = endChunk * CHUNK;
    }
#pragma unroll 4
    for (; y < coreEnd; y++) running = merge(running, READ(y));

#pragma unroll
    for (int i = CHUNK - 1; i >= 0; i--) {
      results[i] = merge(results[i], running);
      if (i > 0) running = merge(running, READ(top + i - 1));
    }
    running = NOTHING;
#pragma unroll
    for (int i = 1; i < CHUNK; i++) {
      running = merge(running, READ(coreEnd - 1 + i));
      results[i] = merge(results[i], running);
    }
  }

#if TRANSPOSE
  local OUT turned[TILE_WIDTH][TILE_HEIGHT + 1];
#endif
#pragma unroll
  for (int i = 0; i < CHUNK; i++) {
    int3 q = p + (int3)(0, i, 0);
    if (holds_voxel(target, q)) {
#if FINISH
      OUT value = finish(total_of(results[i]), window, in, source, q);
#else
      OUT value = (OUT)total_of(results[i]);
#endif
#if TRANSPOSE
      turned[inTile.x][inTile.y + i] = value;
#else
      out[offset_of(target, q)] = value;
#endif
    }
  }

#if TRANSPOSE
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int n = 0; n < CHUNK; n++) {
    uint i = n * GROUP + ITEM, x = i / TILE_HEIGHT, y = i % TILE_HEIGHT;
    int3 q = corner + (int3)(x, y, 0), inBlock = q - start_of(target);
    if (holds_voxel(target, q))
      out[inBlock.y + inBlock.x * target.y.size + inBlock.z * target.z.stride] = turned[x][y];
  }
#endif
}
