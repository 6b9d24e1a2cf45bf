package gpufilters.imglib2;

import java.lang.reflect.Field;
import net.imglib2.AbstractWrappedRealInterval;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.array.ArrayImg;
import net.imglib2.img.basictypeaccess.ByteAccess;
import net.imglib2.img.basictypeaccess.FloatAccess;
import net.imglib2.img.basictypeaccess.ShortAccess;
import net.imglib2.img.basictypeaccess.array.ArrayDataAccess;

/** Pixels outside the Java heap, such as a NumPy array's, which ImgLib2 cannot copy in blocks. */
final class StridedMemory implements IntervalSource.Bands {
  private static final String NUMPY_VIEW = "net.imglib2.python.img.strided.StridedImg";

  private final Object access;

  /** In planar order, and in pixels. */
  private final long[] strides;

  private StridedMemory(Object access, long[] strides) {
    this.access = access;
    this.strides = strides;
  }

  /** Null for any other storage. */
  static StridedMemory ofArray(RandomAccessibleInterval<?> image, AxisOrder order) {
    Object access = image instanceof ArrayImg ? ((ArrayImg<?, ?>) image).update(null) : null;
    if (access == null || access instanceof ArrayDataAccess) {
      return null;
    }
    long[] strides = new long[image.numDimensions()];
    for (int d = 0; d < strides.length; d++) {
      strides[d] = d == 0 ? 1 : strides[d - 1] * image.dimension(d - 1);
    }
    return new StridedMemory(access, order.toPlanar(strides));
  }

  /**
   * A sliced, transposed or read-only NumPy array, which PyImageJ puts under a converter that
   * changes no value. Null for any other storage, and for one that spans more than an int can
   * index.
   */
  static StridedMemory ofNumPyView(RandomAccessibleInterval<?> image, AxisOrder order) {
    Object view =
        image instanceof AbstractWrappedRealInterval
            ? ((AbstractWrappedRealInterval<?>) image).getSource()
            : null;
    if (!Foreign.isA(view, NUMPY_VIEW)) {
      return null;
    }
    long[] strides;
    try {
      Field field = Foreign.type(NUMPY_VIEW, view).getDeclaredField("stride");
      field.setAccessible(true);
      strides = (long[]) field.get(view);
    } catch (ReflectiveOperationException e) {
      return null;
    }
    double span = 0;
    for (int d = 0; d < strides.length; d++) {
      span += Math.abs((double) strides[d]) * (image.dimension(d) - 1);
    }
    return span > Integer.MAX_VALUE
        ? null
        : new StridedMemory(Foreign.call(view, "update", view), order.toPlanar(strides));
  }

  @Override
  public void copy(long[] start, Object band, int[] size) {
    long first = 0;
    for (int d = 0; d < start.length; d++) {
      first += start[d] * strides[d];
    }
    for (int y = 0; y < size[1]; y++) {
      int from = (int) (first + y * strides[1]);
      if (band instanceof byte[]) {
        copyRow(from, (byte[]) band, y * size[0], size[0]);
      } else if (band instanceof short[]) {
        copyRow(from, (short[]) band, y * size[0], size[0]);
      } else {
        copyRow(from, (float[]) band, y * size[0], size[0]);
      }
    }
  }

  private void copyRow(int from, byte[] band, int to, int length) {
    ByteAccess bytes = (ByteAccess) access;
    int step = (int) strides[0];
    for (int x = 0; x < length; x++) {
      band[to + x] = bytes.getValue(from + x * step);
    }
  }

  private void copyRow(int from, short[] band, int to, int length) {
    ShortAccess shorts = (ShortAccess) access;
    int step = (int) strides[0];
    for (int x = 0; x < length; x++) {
      band[to + x] = shorts.getValue(from + x * step);
    }
  }

  private void copyRow(int from, float[] band, int to, int length) {
    FloatAccess floats = (FloatAccess) access;
    int step = (int) strides[0];
    for (int x = 0; x < length; x++) {
      band[to + x] = floats.getValue(from + x * step);
    }
  }
}
