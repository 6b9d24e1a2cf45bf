package gpufilters.storage;

import gpufilters.image.Region;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;

/** Bulk copies between buffers and arrays of bytes, shorts or floats. */
final class Pixels {
  /** A stretch of a plane's array. */
  interface Run {
    void accept(int offset, int length);
  }

  private Pixels() {}

  static Buffer wrap(Object array, int offset, int length) {
    if (array instanceof byte[]) {
      return ByteBuffer.wrap((byte[]) array, offset, length);
    }
    return array instanceof short[]
        ? ShortBuffer.wrap((short[]) array, offset, length)
        : FloatBuffer.wrap((float[]) array, offset, length);
  }

  static void put(Buffer buffer, Object array, int offset, int length) {
    if (array instanceof byte[]) {
      ((ByteBuffer) buffer).put((byte[]) array, offset, length);
    } else if (array instanceof short[]) {
      ((ShortBuffer) buffer).put((short[]) array, offset, length);
    } else {
      ((FloatBuffer) buffer).put((float[]) array, offset, length);
    }
  }

  static void get(Buffer buffer, Object array, int offset, int length) {
    if (array instanceof byte[]) {
      ((ByteBuffer) buffer).get((byte[]) array, offset, length);
    } else if (array instanceof short[]) {
      ((ShortBuffer) buffer).get((short[]) array, offset, length);
    } else {
      ((FloatBuffer) buffer).get((float[]) array, offset, length);
    }
  }

  /** An unsigned level of a byte or short array. */
  static int level(Object array, int index) {
    return array instanceof byte[]
        ? ((byte[]) array)[index] & 0xff
        : ((short[]) array)[index] & 0xffff;
  }

  /** Visits a region's part of one plane in as few stretches as it has: one, if rows are whole. */
  static void forEachRun(Region region, int planeWidth, Run run) {
    if (region.width() == planeWidth) {
      run.accept(region.y() * planeWidth, region.height() * planeWidth);
    } else {
      forEachRow(region, planeWidth, run);
    }
  }

  /** A new array with a box of a plane of any type. */
  static Object crop(Object plane, int planeWidth, Region box) {
    Object part =
        Array.newInstance(plane.getClass().getComponentType(), box.width() * box.height());
    forEachRun(
        box,
        planeWidth,
        (offset, length) ->
            System.arraycopy(plane, offset, part, offsetIn(box, offset, planeWidth), length));
    return part;
  }

  /** The reverse of {@link #crop}. */
  static void paste(Object part, Object plane, int planeWidth, Region box) {
    forEachRun(
        box,
        planeWidth,
        (offset, length) ->
            System.arraycopy(part, offsetIn(box, offset, planeWidth), plane, offset, length));
  }

  private static int offsetIn(Region box, int offset, int planeWidth) {
    return (offset / planeWidth - box.y()) * box.width() + offset % planeWidth - box.x();
  }

  static void forEachRow(Region region, int planeWidth, Run run) {
    for (int y = region.y(); y < region.y() + region.height(); y++) {
      run.accept(y * planeWidth + region.x(), region.width());
    }
  }
}
