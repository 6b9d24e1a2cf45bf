package gpufilters.storage;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Source;
import java.nio.Buffer;
import java.util.Arrays;
import java.util.function.Supplier;
import net.imglib2.AbstractWrappedRealInterval;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.blocks.PrimitiveBlocks;
import net.imglib2.converter.RealTypeConverters;
import net.imglib2.img.ImgView;
import net.imglib2.img.WrappedImg;
import net.imglib2.type.NativeType;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.integer.UnsignedByteType;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;

/** Reads an ImgLib2 image, in bulk wherever its storage and the views on it allow. */
final class IntervalSource implements Source {
  /** Rows pass through an array of about this many pixels, which stays in the cache. */
  private static final int BAND_PIXELS = 1 << 16;

  /** PyImageJ's wrapper, which keeps the NumPy array alive. */
  private static final String NUMPY =
      "net.imglib2.python.ReferenceGuardingRandomAccessibleInterval";

  /** Copies rows of one plane into an array, on one thread. Positions are in planar order. */
  interface Bands {
    void copy(long[] start, Object band, int[] size);
  }

  private final AxisOrder order;
  private final Layers layers;
  private final PixelType type;
  private final Supplier<Bands> readers;

  /** An image of a real type that no engine takes is read as 32-bit. */
  IntervalSource(RandomAccessibleInterval<?> image, AxisOrder order, Layers layers) {
    this.order = order;
    this.layers = layers;
    PixelType stored = storedType(image);
    type = stored == null ? PixelType.FLOAT32 : stored;
    boolean isNumPy = isNumPy(image);
    RandomAccessibleInterval<?> bare = isNumPy ? sourceOf(unwrapped(image)) : unwrapped(image);
    StridedMemory array = stored == null ? null : StridedMemory.ofArray(bare, order);
    StridedMemory memory =
        stored != null && array == null && isNumPy ? StridedMemory.ofNumPyView(bare, order) : array;
    if (memory != null) {
      readers = () -> memory;
    } else {
      RandomAccessibleInterval<?> view = stored == null ? asFloats(bare) : bare;
      readers = blocksOf(order.toPlanar(view));
    }
  }

  /** Null for a type that no engine takes. Subclasses may store their values otherwise. */
  static PixelType storedType(RandomAccessibleInterval<?> image) {
    Class<?> type = image.getType().getClass();
    if (type == UnsignedByteType.class) {
      return PixelType.UINT8;
    }
    if (type == UnsignedShortType.class) {
      return PixelType.UINT16;
    }
    return type == FloatType.class ? PixelType.FLOAT32 : null;
  }

  static boolean isNumPy(RandomAccessibleInterval<?> image) {
    return Foreign.isA(unwrapped(image), NUMPY);
  }

  private static RandomAccessibleInterval<?> unwrapped(RandomAccessibleInterval<?> image) {
    if (image instanceof WrappedImg) {
      return unwrapped(((WrappedImg<?>) image).getImg());
    }
    return image instanceof ImgView ? unwrapped(sourceOf(image)) : image;
  }

  private static RandomAccessibleInterval<?> sourceOf(RandomAccessibleInterval<?> wrapper) {
    return (RandomAccessibleInterval<?>) ((AbstractWrappedRealInterval<?>) wrapper).getSource();
  }

  @SuppressWarnings("unchecked") // The caller has looked at the pixel type.
  private static RandomAccessibleInterval<?> asFloats(RandomAccessibleInterval<?> image) {
    return RealTypeConverters.convert(
        (RandomAccessibleInterval<? extends RealType<?>>) image, new FloatType());
  }

  @SuppressWarnings("unchecked") // Each type that an engine takes is native.
  private <T extends NativeType<T>> Supplier<Bands> blocksOf(RandomAccessibleInterval<?> image) {
    RandomAccessibleInterval<T> view = (RandomAccessibleInterval<T>) image;
    try {
      Supplier<Bands> bulk = copiesOf(view);
      bulk.get().copy(order.startOf(0), type.newArray(1), bandSize(1, 1));
      return bulk;
    } catch (ClassCastException e) {
      // ImgLib2 takes all storage for Java arrays. Under this view it goes pixel by pixel.
      return copiesOf(Views.subsample(view, 1));
    }
  }

  private static <T extends NativeType<T>> Supplier<Bands> copiesOf(
      RandomAccessibleInterval<T> view) {
    PrimitiveBlocks<T> blocks = PrimitiveBlocks.of(view, PrimitiveBlocks.OnFallback.ACCEPT);
    return () -> blocks.independentCopy()::copy;
  }

  private int[] bandSize(int width, int rows) {
    int[] size = new int[order.planarSize().length];
    Arrays.setAll(size, d -> d == 0 ? width : d == 1 ? rows : 1);
    return size;
  }

  @Override
  public PixelType type() {
    return type;
  }

  @Override
  public Region bounds() {
    return layers.bounds();
  }

  @Override
  public int volumes() {
    return layers.layout().volumes();
  }

  @Override
  public void read(int volume, Region region, Buffer pixels) {
    Bands reader = readers.get();
    int bandRows = Math.min(region.height(), Math.max(1, BAND_PIXELS / region.width()));
    Object band = type.newArray(bandRows * region.width());
    for (int z = region.z(); z < region.z() + region.depth(); z++) {
      long[] start = order.startOf(layers.plane(volume, z));
      start[0] = region.x();
      for (int y = 0; y < region.height(); y += bandRows) {
        int rows = Math.min(bandRows, region.height() - y);
        start[1] = (long) region.y() + y;
        reader.copy(start, band, bandSize(region.width(), rows));
        Pixels.put(pixels, band, 0, rows * region.width());
      }
    }
  }
}
