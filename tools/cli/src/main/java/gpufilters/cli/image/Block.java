package gpufilters.cli.image;

import static gpufilters.cli.image.Dimension.C;
import static gpufilters.cli.image.Dimension.T;
import static gpufilters.cli.image.Dimension.X;
import static gpufilters.cli.image.Dimension.Y;
import static gpufilters.cli.image.Dimension.Z;

import gpufilters.image.PixelType;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;

/**
 * The pixels of a box, without gaps.
 *
 * @param pixels a ByteBuffer, ShortBuffer or FloatBuffer, from its position on, which never moves
 */
public record Block(Box box, Buffer pixels) {
  public static Block allocate(Box box, PixelType type) {
    int count = Math.toIntExact(box.pixels());
    return new Block(
        box,
        switch (type) {
          case UINT8 -> ByteBuffer.allocate(count);
          case UINT16 -> ShortBuffer.allocate(count);
          case FLOAT32 -> FloatBuffer.allocate(count);
        });
  }

  /** Copies the pixels that both blocks have. */
  public void copyTo(Block target) {
    Box shared = box.intersect(target.box);
    if (shared.pixels() == 0) {
      return;
    }
    boolean wholeRows = shared.width() == box.width() && shared.width() == target.box.width();
    int rows = wholeRows ? shared.height() : 1;
    int x = shared.start(X);
    for (int t = shared.start(T); t < shared.end(T); t++) {
      for (int c = shared.start(C); c < shared.end(C); c++) {
        for (int z = shared.start(Z); z < shared.end(Z); z++) {
          for (int y = shared.start(Y); y < shared.end(Y); y += rows) {
            int from = pixels.position() + (int) box.offset(t, c, z, y, x);
            int to = target.pixels.position() + (int) target.box.offset(t, c, z, y, x);
            copy(from, target.pixels, to, rows * shared.width());
          }
        }
      }
    }
  }

  private void copy(int from, Buffer target, int to, int count) {
    if (pixels instanceof ByteBuffer bytes) {
      ((ByteBuffer) target).put(to, bytes, from, count);
    } else if (pixels instanceof ShortBuffer shorts) {
      ((ShortBuffer) target).put(to, shorts, from, count);
    } else {
      ((FloatBuffer) target).put(to, (FloatBuffer) pixels, from, count);
    }
  }

  /** The value of the pixel that so many others come before. */
  public float get(int offset) {
    int index = pixels.position() + offset;
    if (pixels instanceof ByteBuffer bytes) {
      return Byte.toUnsignedInt(bytes.get(index));
    }
    return pixels instanceof ShortBuffer shorts
        ? Short.toUnsignedInt(shorts.get(index))
        : ((FloatBuffer) pixels).get(index);
  }

  /** Sets a pixel. An integer one gets the nearest level. */
  public void set(int offset, double value) {
    int index = pixels.position() + offset;
    if (pixels instanceof ByteBuffer bytes) {
      bytes.put(index, (byte) (int) (value + 0.5));
    } else if (pixels instanceof ShortBuffer shorts) {
      shorts.put(index, (short) (int) (value + 0.5));
    } else {
      ((FloatBuffer) pixels).put(index, (float) value);
    }
  }
}
