// What the kernels of the large median share. They work on batches of tiles:
//
//   1. tile_count.cl or tile_sort.cl sorts each tile with its halo once, which gives every pixel a
//      unique rank. Equal runs of ranks form buckets, and a map holds each pixel's bucket.
//   2. tile_select.cl slides windows over the map, counting their pixels per bucket. That finds
//      the bucket with the wanted rank; a walk through it, testing positions, finds the pixel.
//
//   BUCKETS   buckets per tile; one more holds the pixels that are left out
//   POSITION  ushort where that holds a position, and otherwise uint

typedef struct {
  int3 size;       // outputs per tile
  int3 radius;     // the window's reach
  int3 extent;     // a tile with its halo
  int across;      // tiles along x in the target
  int down;        // tiles along y
  int first;       // the batch's first tile
  int entries;     // voxels in the extent
  int stride;      // entries from one tile's scratch to the next's
  int bucketSize;  // a multiple of 32
  int shiftY;      // a position is x | y << shiftY | z << shiftZ, within the extent
  int shiftZ;
} Tiles;

INLINE Tiles tiles_of(int16 packed) {
  Tiles tiles;
  tiles.size = (int3)(packed.TILES_WIDTH, packed.TILES_HEIGHT, packed.TILES_DEPTH);
  tiles.radius = (int3)(packed.TILES_RADIUS_X, packed.TILES_RADIUS_Y, packed.TILES_RADIUS_Z);
  tiles.extent = tiles.size + 2 * tiles.radius;
  tiles.across = packed.TILES_ACROSS;
  tiles.down = packed.TILES_DOWN;
  tiles.first = packed.TILES_FIRST;
  tiles.entries = tiles.extent.x * tiles.extent.y * tiles.extent.z;
  tiles.stride = packed.TILES_STRIDE;
  tiles.bucketSize = packed.TILES_BUCKET_SIZE;
  tiles.shiftY = packed.TILES_SHIFT_Y;
  tiles.shiftZ = packed.TILES_SHIFT_Z;
  return tiles;
}

// The image coordinates of the first voxel of a tile's extent.
INLINE int3 extent_corner(Tiles tiles, Block target, int inBatch) {
  int tile = tiles.first + inBatch, row = tile / tiles.across;
  int3 index = (int3)(tile % tiles.across, row % tiles.down, row / tiles.down);
  return start_of(target) + index * tiles.size - tiles.radius;
}

INLINE uint position_of(Tiles tiles, int3 p) {
  return p.x | p.y << tiles.shiftY | p.z << tiles.shiftZ;
}

INLINE int3 voxel_at(Tiles tiles, uint position) {
  return (int3)(position & ((1u << tiles.shiftY) - 1),
                (position & ((1u << tiles.shiftZ) - 1)) >> tiles.shiftY, position >> tiles.shiftZ);
}

INLINE int entry_of(Tiles tiles, int3 p) {
  return (p.z * tiles.extent.y + p.y) * tiles.extent.x + p.x;
}

INLINE uchar bucket_of(Tiles tiles, uint key, uint rank) {
  return (uchar)(CAN_MISS && key == MISSING ? BUCKETS : rank / tiles.bucketSize);
}
