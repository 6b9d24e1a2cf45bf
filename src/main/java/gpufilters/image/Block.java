package gpufilters.image;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** The pixels of a box, without gaps, and with the axes in the order of {@link Axis}. */
public final class Block implements Image, Sink {
  private final Region box;
  private final Buffer pixels;

  /** Takes a ByteBuffer, ShortBuffer or FloatBuffer from its position on, which must stay. */
  public Block(Region box, Buffer pixels) {
    this.box = box;
    this.pixels = pixels;
  }

  public static Block allocate(Region box, PixelType type) {
    return wrap(box, type.newArray(Math.toIntExact(box.voxels())));
  }

  /** Takes a byte[], short[] or float[]. */
  public static Block wrap(Region box, Object array) {
    if (array instanceof byte[]) {
      return new Block(box, ByteBuffer.wrap((byte[]) array));
    }
    return array instanceof short[]
        ? new Block(box, ShortBuffer.wrap((short[]) array))
        : new Block(box, FloatBuffer.wrap((float[]) array));
  }

  @Override
  public Region bounds() {
    return box;
  }

  @Override
  public PixelType type() {
    if (pixels instanceof ByteBuffer) {
      return PixelType.UINT8;
    }
    return pixels instanceof ShortBuffer ? PixelType.UINT16 : PixelType.FLOAT32;
  }

  /** A view with a position of its own, at the first pixel. */
  public Buffer pixels() {
    if (pixels instanceof ByteBuffer) {
      return ((ByteBuffer) pixels).duplicate();
    }
    return pixels instanceof ShortBuffer
        ? ((ShortBuffer) pixels).duplicate()
        : ((FloatBuffer) pixels).duplicate();
  }

  /** The pixels that follow so many others, as those of another box. */
  public Block from(long offset, Region other) {
    Buffer rest = offset == 0 ? pixels : pixels().position(pixels.position() + (int) offset);
    return new Block(other, rest);
  }

  /** One of the planes, counted in the order of pixels. */
  public Block plane(long index) {
    return from(index * box.width() * box.height(), box.plane(index));
  }

  /** Visits the planes in order. */
  public void forEachPlane(Consumer<Block> visitor) {
    for (long i = 0; i < box.planes(); i++) {
      visitor.accept(plane(i));
    }
  }

  /** Copies the pixels that both blocks have. */
  @Override
  public void read(Block target) {
    Region shared = box.intersect(target.box);
    boolean wholeRows = shared.width() == box.width() && shared.width() == target.box.width();
    int rows = wholeRows ? shared.height() : 1;
    Buffer from = pixels();
    Buffer to = target.pixels();
    for (long i = 0; shared.voxels() > 0 && i < shared.planes(); i++) {
      Region plane = shared.planes() == 1 ? shared : shared.plane(i);
      int fromStart = pixels.position() + (int) box.offset(plane);
      int toStart = target.pixels.position() + (int) target.box.offset(plane);
      for (int y = 0; y < plane.height(); y += rows) {
        from.position(fromStart + y * box.width());
        to.position(toStart + y * target.box.width());
        Pixels.copy(from, to, rows * plane.width());
      }
    }
  }

  @Override
  public void write(Block part) {
    part.read(this);
  }

  /**
   * Takes each plane from an array, and allocates nothing on the way: small tiles have many planes.
   *
   * @param held the columns and rows that each array has
   */
  public void fillFrom(IntFunction<Object> arrays, Region held) {
    forEachRun(arrays, held, Pixels::put);
  }

  /** The reverse of {@link #fillFrom}. */
  public void copyInto(IntFunction<Object> arrays, Region held) {
    forEachRun(arrays, held, Pixels::get);
  }

  private interface RunCopy {
    void run(Buffer pixels, Object array, int offset, int count);
  }

  private void forEachRun(IntFunction<Object> arrays, Region held, RunCopy copy) {
    Buffer next = pixels();
    int first = (box.y() - held.y()) * held.width() + box.x() - held.x();
    int rows = box.width() == held.width() ? box.height() : 1;
    for (int plane = 0; plane < box.planes(); plane++) {
      Object array = arrays.apply(plane);
      for (int y = 0; y < box.height(); y += rows) {
        copy.run(next, array, first + y * held.width(), rows * box.width());
      }
    }
  }

  /** The value of the pixel that so many others come before. */
  public float get(int offset) {
    int index = pixels.position() + offset;
    if (pixels instanceof ByteBuffer) {
      return Byte.toUnsignedInt(((ByteBuffer) pixels).get(index));
    }
    return pixels instanceof ShortBuffer
        ? Short.toUnsignedInt(((ShortBuffer) pixels).get(index))
        : ((FloatBuffer) pixels).get(index);
  }

  /** Sets a pixel. An integer one gets the nearest level. */
  public void set(int offset, double value) {
    int index = pixels.position() + offset;
    if (pixels instanceof ByteBuffer) {
      ((ByteBuffer) pixels).put(index, (byte) (int) (value + 0.5));
    } else if (pixels instanceof ShortBuffer) {
      ((ShortBuffer) pixels).put(index, (short) (int) (value + 0.5));
    } else {
      ((FloatBuffer) pixels).put(index, (float) value);
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Block
        && box.equals(((Block) other).box)
        && pixels.equals(((Block) other).pixels);
  }

  @Override
  public int hashCode() {
    return box.hashCode();
  }
}
