package gpufilters.engine.host;

import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Shelf;

/**
 * A region's pixels in one array of their own type, read and written as floats or {@link SortKeys}.
 */
final class HostBlock {
  static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  final PixelType type;
  final Region region;
  private Object pixels;

  HostBlock(PixelType type, Region region) {
    this.type = type;
    this.region = region;
  }

  long bytes() {
    return region.voxels() * type.bytes();
  }

  boolean fitsInArray() {
    return region.voxels() <= LONGEST_ARRAY;
  }

  /**
   * The pixels start with any values. Tiles at an edge are smaller, and share the others' arrays.
   */
  void allocate(Shelf shelf) {
    if (pixels == null) {
      int length = Math.toIntExact(region.voxels());
      pixels = shelf.take(type.element(), length, (int) Math.min(LONGEST_ARRAY, 1.5 * length));
    }
  }

  void release(Shelf shelf) {
    if (pixels != null) {
      shelf.put(pixels);
      pixels = null;
    }
  }

  /** Where the voxel with these image coordinates lies in the array. */
  int index(int x, int y, int z) {
    return ((z - region.z()) * region.height() + y - region.y()) * region.width() + x - region.x();
  }

  /** A view of a part that has no gaps in the array. */
  Block part(Region part) {
    return Block.wrap(region, pixels).from(region.offset(part), part);
  }

  float value(int index) {
    switch (type) {
      case UINT8:
        return ((byte[]) pixels)[index] & 0xff;
      case UINT16:
        return ((short[]) pixels)[index] & 0xffff;
      default:
        return ((float[]) pixels)[index];
    }
  }

  void copy(int index, HostBlock to, int toIndex, int count) {
    System.arraycopy(pixels, index, to.pixels, toIndex, count);
  }

  void read(int index, float[] row, int at, int count) {
    if (type == PixelType.UINT8) {
      Casts.FASTEST.read((byte[]) pixels, index, row, at, count);
    } else if (type == PixelType.UINT16) {
      Casts.FASTEST.read((short[]) pixels, index, row, at, count);
    } else {
      System.arraycopy(pixels, index, row, at, count);
    }
  }

  /** Reads the part of a row that lies in a patch. */
  void readRow(Region patch, int y, int z, float[] row) {
    read(index(patch.x(), y, z), row, 0, patch.width());
  }

  void readKeys(int index, int[] keys, int at, int count) {
    if (type == PixelType.UINT8) {
      Casts.FASTEST.read((byte[]) pixels, index, keys, at, count);
    } else if (type == PixelType.UINT16) {
      Casts.FASTEST.read((short[]) pixels, index, keys, at, count);
    } else {
      float[] floats = (float[]) pixels;
      for (int i = 0; i < count; i++) {
        keys[at + i] = SortKeys.ofFloat(floats[index + i]);
      }
    }
  }

  /** Integer levels are the values plus the rounding, clamped and truncated; NaN gives 0. */
  void write(float[] row, float rounding, int index, int count) {
    if (type == PixelType.UINT8) {
      Casts.FASTEST.write(row, rounding, (byte[]) pixels, index, count);
    } else if (type == PixelType.UINT16) {
      Casts.FASTEST.write(row, rounding, (short[]) pixels, index, count);
    } else {
      System.arraycopy(row, 0, pixels, index, count);
    }
  }

  void writeKeys(int[] keys, int at, int index, int count) {
    if (type == PixelType.UINT8) {
      Casts.FASTEST.write(keys, at, (byte[]) pixels, index, count);
    } else if (type == PixelType.UINT16) {
      Casts.FASTEST.write(keys, at, (short[]) pixels, index, count);
    } else {
      float[] floats = (float[]) pixels;
      for (int i = 0; i < count; i++) {
        floats[index + i] = SortKeys.toFloat(keys[at + i]);
      }
    }
  }
}
