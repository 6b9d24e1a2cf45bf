package gpufilters.imglib2;

import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Image;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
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
import net.imglib2.util.Util;
import net.imglib2.view.Views;

/** Reads an ImgLib2 image, in bulk wherever its storage and the views on it allow. */
final class IntervalSource implements Image {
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
  private final RichImage rich;

  /** A NumPy array's memory lives only as long as this does. */
  private final RandomAccessibleInterval<?> image;

  private final double[] spacing;
  private final PixelType type;
  private final Supplier<Bands> readers;

  /**
   * An image of a real type that no engine takes is read as 32-bit.
   *
   * @param rich null for an image that has no calibration of its own
   * @param spacing for each dimension, in place of that calibration; or null
   */
  IntervalSource(
      RandomAccessibleInterval<?> image, AxisOrder order, RichImage rich, double[] spacing) {
    this.order = order;
    this.rich = rich;
    this.image = image;
    this.spacing = spacing;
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
      bulk.get().copy(order.startOf(Region.PIXEL), type.newArray(1), bandSize(1, 1));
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
    return Util.long2int(order.planarSize(Region.ofSize(width, rows, 1)));
  }

  @Override
  public boolean hasInvertedLut() {
    return rich != null && rich.hasInvertedLut();
  }

  @Override
  public PixelType type() {
    return type;
  }

  @Override
  public Region bounds() {
    return order.bounds();
  }

  /** A result in planar order, as a view that lies where this image does. */
  RandomAccessibleInterval<?> inPlaceOfImage(RandomAccessibleInterval<?> result) {
    return order.fromPlanar(result, image);
  }

  @Override
  public double step(Axis axis) {
    int d = order.dimensionOf(axis.name().charAt(0));
    if (d < 0 || spacing != null || rich == null) {
      return d < 0 || spacing == null ? 0 : spacing[d];
    }
    // Every axis starts out with a step of 1 and no unit.
    double step = rich.step(d);
    return axis == Axis.T && step == 1 && unit(axis) == null ? 0 : step;
  }

  @Override
  public String unit(Axis axis) {
    int d = order.dimensionOf(axis.name().charAt(0));
    return spacing != null ? "the caller's" : d < 0 || rich == null ? null : rich.unit(d);
  }

  @Override
  public void read(Block target) {
    Bands reader = readers.get();
    Region box = target.bounds();
    Region size = box.plane(0).runs(BAND_PIXELS);
    Object pixels = type.newArray((int) size.voxels());
    box.forEachCell(
        size,
        band -> {
          reader.copy(order.startOf(band), pixels, bandSize(band.width(), band.height()));
          target.write(Block.wrap(band, pixels));
        });
  }
}
