// Copies a rectangle of one plane into local memory, with the border applied.
//
//   SAMPLE                   the tile's element type
//   LOAD_WIDTH, LOAD_HEIGHT  the rectangle's size

// An odd pitch keeps both rows and columns free of bank conflicts.
#define PITCH (LOAD_WIDTH | 1)
#define LOADS (LOAD_WIDTH * LOAD_HEIGHT)

INLINE void load_tile(local SAMPLE *tile, global const IN *in, Block block, int3 corner) {
  if (covers(block.x, corner.x, LOAD_WIDTH) && covers(block.y, corner.y, LOAD_HEIGHT) &&
      holds(block.z, corner.z)) {
    global const IN *first = in + offset_of(block, corner);
    // Unrolled, so that many loads are in flight at once.
#pragma unroll
    for (int n = 0; n < CEIL_DIV(LOADS, GROUP); n++) {
      uint i = n * GROUP + ITEM, x = i % LOAD_WIDTH, y = i / LOAD_WIDTH;
      if (i < LOADS) tile[y * PITCH + x] = first[y * block.y.stride + x];
    }
  } else {
#pragma unroll 4
    for (uint i = ITEM; i < LOADS; i += GROUP) {
      uint x = i % LOAD_WIDTH, y = i / LOAD_WIDTH;
      tile[y * PITCH + x] = pixel(in, block, corner + (int3)(x, y, 0));
    }
  }
}
