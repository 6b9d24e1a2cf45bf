package gpufilters.image;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;

/** Copies between buffers, and between arrays that hold boxes of one plane, as ImageJ's do. */
public final class Pixels {
  private Pixels() {}

  public static Object crop(Object plane, Region held, Region part) {
    Object cut =
        Array.newInstance(plane.getClass().getComponentType(), part.width() * part.height());
    copy(plane, held, cut, part, part);
    return cut;
  }

  public static void copy(Object from, Region fromBox, Object to, Region toBox, Region part) {
    for (int y = part.y(); y < part.end(Axis.Y); y++) {
      int source = (y - fromBox.y()) * fromBox.width() + part.x() - fromBox.x();
      int target = (y - toBox.y()) * toBox.width() + part.x() - toBox.x();
      System.arraycopy(from, source, to, target, part.width());
    }
  }

  /** From position to position. Short rows take half as long with an array as with its buffer. */
  static void copy(Buffer from, Buffer to, int count) {
    if (to.hasArray()) {
      get(from, to.array(), to.arrayOffset() + to.position(), count);
    } else if (from.hasArray()) {
      put(to, from.array(), from.arrayOffset() + from.position(), count);
    } else {
      int limit = from.limit();
      put(to, from.limit(from.position() + count));
      from.limit(limit);
    }
  }

  /** Moves a buffer's next pixels into an array of their type. */
  public static void get(Buffer from, Object array, int offset, int count) {
    if (from instanceof ByteBuffer) {
      ((ByteBuffer) from).get((byte[]) array, offset, count);
    } else if (from instanceof ShortBuffer) {
      ((ShortBuffer) from).get((short[]) array, offset, count);
    } else {
      ((FloatBuffer) from).get((float[]) array, offset, count);
    }
  }

  static void put(Buffer to, Object array, int offset, int count) {
    if (to instanceof ByteBuffer) {
      ((ByteBuffer) to).put((byte[]) array, offset, count);
    } else if (to instanceof ShortBuffer) {
      ((ShortBuffer) to).put((short[]) array, offset, count);
    } else {
      ((FloatBuffer) to).put((float[]) array, offset, count);
    }
  }

  private static void put(Buffer to, Buffer from) {
    if (to instanceof ByteBuffer) {
      ((ByteBuffer) to).put((ByteBuffer) from);
    } else if (to instanceof ShortBuffer) {
      ((ShortBuffer) to).put((ShortBuffer) from);
    } else {
      ((FloatBuffer) to).put((FloatBuffer) from);
    }
  }
}
