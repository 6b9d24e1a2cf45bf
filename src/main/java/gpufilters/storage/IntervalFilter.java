package gpufilters.storage;

import gpufilters.FilterException;
import gpufilters.device.Dispatcher;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.filter.Operation;
import gpufilters.image.PixelType;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.options.Parameter;
import gpufilters.options.Recipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.converter.RealTypeConverters;
import net.imglib2.img.NativeImg;
import net.imglib2.img.basictypeaccess.array.ArrayDataAccess;
import net.imglib2.img.basictypeaccess.array.ByteArray;
import net.imglib2.img.basictypeaccess.array.FloatArray;
import net.imglib2.img.basictypeaccess.array.ShortArray;
import net.imglib2.img.planar.PlanarImg;
import net.imglib2.type.NativeType;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.integer.UnsignedByteType;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.util.Fraction;

/** Filters an ImgLib2 image. Plain ImageJ has no ImgLib2, and must never load this class. */
public final class IntervalFilter {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;
  private static final String MEMORY_ADVICE =
      "Filter a smaller interval, give Java more memory, or use save_to on a virtual stack.";

  private final RandomAccessibleInterval<?> image;
  private final AxisOrder order;
  private final Options options;
  private final double[] spacing;

  /** The spacing has one entry per dimension, or is null or empty. */
  public IntervalFilter(
      RandomAccessibleInterval<?> image, String axes, Options options, double[] spacing) {
    this.image = image;
    order = new AxisOrder(axes, image.numDimensions());
    this.options = options;
    this.spacing = spacing == null || spacing.length == 0 ? null : spacing.clone();
    if (this.spacing != null && spacing.length != image.numDimensions()) {
      throw new FilterException(
          "The spacing has " + spacing.length + " entries. Give one for each of " + axes + ".");
    }
    for (Parameter key : Arrays.asList(Keys.IN_PLACE, Keys.SLICE, Keys.SAVE_TO)) {
      if (options.has(key)) {
        throw new FilterException(key + " works on an ImagePlus only. Leave it out.");
      }
    }
  }

  /** Takes and returns a RandomAccessibleInterval, for callers that cannot name that type. */
  public static Object run(
      Object image, String axes, Options options, double[] spacing, Monitor monitor) {
    if (!(image instanceof RandomAccessibleInterval)) {
      throw new FilterException("The image must be an ImagePlus or a RandomAccessibleInterval.");
    }
    return new IntervalFilter((RandomAccessibleInterval<?>) image, axes, options, spacing)
        .run(true, monitor);
  }

  /** The result, in planar storage: of the image's type or, if that is allowed, of FloatType. */
  public RandomAccessibleInterval<?> run(boolean mayChangeType, Monitor monitor) {
    SavedSettings.load();
    Recipe recipe = Recipe.of(options, MaskImages::read);
    RandomAccessibleInterval<?> standard = order.toStandard(image);
    long[] size = standard.dimensionsAsLongArray();
    if ((double) size[0] * size[1] > LARGEST_ARRAY
        || (double) size[2] * size[3] * size[4] > LARGEST_ARRAY
        || Arrays.stream(size).anyMatch(length -> length < 1)) {
      throw new FilterException(
          "The image is empty, or has over 2^31 planes or pixels in a plane. Take another interval.");
    }
    Layers layers =
        new Layers(
            (int) size[0],
            (int) size[1],
            recipe.layout((int) size[2], (int) size[3], (int) size[4]),
            1);
    IntervalSource<?> source = source(standard, layers);
    Operation operation =
        recipe.lower(layers.bounds(), source.type(), false, voxelSize(layers)).operation();
    PixelType type = operation.resultType();
    if (!mayChangeType && (type != source.type() || storedType() == null)) {
      throw new FilterException("This filter gives 32-bit pixels. Use applyAsFloat.");
    }
    Heap.checkRoom(PlaneSink.planeBytes(layers, type) * layers.planes(), MEMORY_ADVICE);
    PlaneSink sink = new PlaneSink(layers, type, null);
    Dispatcher.run(new Job(operation, source, sink, monitor), options.device());
    return order.fromSorted(wrap(sink, type, layers.planes()), image);
  }

  private double[] voxelSize(Layers layers) {
    if (spacing == null) {
      return null;
    }
    char third = layers.layout().alongTime() ? 'T' : 'Z';
    return new double[] {
      order.valueOn('X', spacing), order.valueOn('Y', spacing), order.valueOn(third, spacing)
    };
  }

  /** Null for a type that no engine takes. Subclasses may store their values otherwise. */
  private PixelType storedType() {
    Class<?> type = image.getType().getClass();
    if (type == UnsignedByteType.class) {
      return PixelType.UINT8;
    }
    if (type == UnsignedShortType.class) {
      return PixelType.UINT16;
    }
    return type == FloatType.class ? PixelType.FLOAT32 : null;
  }

  @SuppressWarnings("unchecked") // Each cast follows a look at the pixel type.
  private <T extends NativeType<T>> IntervalSource<?> source(
      RandomAccessibleInterval<?> standard, Layers layers) {
    if (storedType() != null) {
      return new IntervalSource<>((RandomAccessibleInterval<T>) standard, storedType(), layers);
    }
    boolean real = image.getType() instanceof RealType;
    if (!real || !options.convertsToFloat()) {
      throw new FilterException(
          "The image's type is "
              + image.getType().getClass().getSimpleName()
              + ", not UnsignedByteType, UnsignedShortType or FloatType. "
              + (real ? "Use applyAsFloat, or output=32-bit." : "Split it into such channels."));
    }
    RandomAccessibleInterval<FloatType> floats =
        RealTypeConverters.convert(
            (RandomAccessibleInterval<? extends RealType<?>>) standard, new FloatType());
    return new IntervalSource<>(floats, PixelType.FLOAT32, layers);
  }

  private RandomAccessibleInterval<?> wrap(PlaneSink sink, PixelType type, int planes) {
    switch (type) {
      case UINT8:
        return this.<UnsignedByteType, ByteArray>planar(
            sink, planes, pixels -> new ByteArray((byte[]) pixels), UnsignedByteType::new);
      case UINT16:
        return this.<UnsignedShortType, ShortArray>planar(
            sink, planes, pixels -> new ShortArray((short[]) pixels), UnsignedShortType::new);
      default:
        return this.<FloatType, FloatArray>planar(
            sink, planes, pixels -> new FloatArray((float[]) pixels), FloatType::new);
    }
  }

  private <T extends NativeType<T>, A extends ArrayDataAccess<A>> PlanarImg<T, A> planar(
      PlaneSink sink, int planes, Function<Object, A> access, Function<NativeImg<T, A>, T> link) {
    List<A> slices = new ArrayList<>(planes);
    for (int i = 0; i < planes; i++) {
      slices.add(access.apply(sink.plane(i)));
    }
    PlanarImg<T, A> result = new PlanarImg<>(slices, order.sortedDimensions(image), new Fraction());
    result.setLinkedType(link.apply(result));
    return result;
  }
}
