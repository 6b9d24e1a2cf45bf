package gpufilters.storage;

import gpufilters.FilterException;
import gpufilters.device.Dispatcher;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.image.PixelType;
import gpufilters.image.VoxelSize;
import gpufilters.options.Keys;
import gpufilters.options.Lowered;
import gpufilters.options.Options;
import gpufilters.options.Parameter;
import gpufilters.options.Recipe;
import java.util.Arrays;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;

/**
 * Filters an ImgLib2 image. Plain ImageJ has no ImgLib2, so this class loads only after {@link
 * ImgLib2Version} has passed the image.
 */
public final class IntervalFilter {
  private static final String MEMORY_ADVICE =
      "Filter a smaller interval, give Java more memory, or use save_to on a virtual stack.";

  /** Null for a bare image, and for a NumPy array. */
  private final RichImage rich;

  private final RandomAccessibleInterval<?> image;
  private final AxisOrder order;
  private final Options options;
  private final double[] spacing;

  /**
   * @param input a RandomAccessibleInterval, for callers that cannot name that type
   * @param axes null for the image's own
   * @param spacing one entry per dimension; null or empty for the image's own
   */
  public IntervalFilter(Object input, String axes, Options options, double[] spacing) {
    RichImage own = RichImage.of(input);
    image = own == null ? (RandomAccessibleInterval<?>) input : own.imgPlus();
    int dimensions = image.numDimensions();
    boolean isArray = own != null && axes != null && own.isPlainArray();
    rich = isArray ? null : own;
    String letters = rich == null ? AxisOrder.checked(axes, dimensions) : rich.axes(axes);
    if (isArray) {
      RichImage.checkOrderOfArray(letters);
    }
    order = new AxisOrder(letters, image);
    this.options = options;
    this.spacing = spacing == null || spacing.length == 0 ? null : spacing.clone();
    if (this.spacing != null && spacing.length != dimensions) {
      throw new FilterException(
          "The spacing has "
              + spacing.length
              + " entries. Give one for each of the image's "
              + dimensions
              + " axes.");
    }
    for (Parameter key : Arrays.asList(Keys.IN_PLACE, Keys.SLICE, Keys.SAVE_TO)) {
      if (options.has(key)) {
        throw new FilterException(key + " works on an ImagePlus only. Leave it out.");
      }
    }
  }

  /**
   * The result, in planar storage and of the image's kind.
   *
   * @param mayChangeType whether the caller expects FloatType too, as that of a Dataset always does
   */
  public Object run(boolean mayChangeType, Monitor monitor) {
    SavedSettings.load();
    Recipe recipe = Recipe.of(options, MaskImages::read);
    checkType();
    Layers layers = layers(recipe);
    IntervalSource source = new IntervalSource(image, order, layers);
    Lowered lowered = recipe.lower(layers.bounds(), source.type(), false, voxelSize(layers));
    PixelType type = lowered.operation().resultType();
    boolean isDataset = rich != null && rich.dataset() != null;
    if (!mayChangeType && !isDataset && type != IntervalSource.storedType(image)) {
      throw new FilterException("This filter gives 32-bit pixels. Use applyAsFloat.");
    }
    Heap.checkRoom(PlaneSink.planeBytes(layers, type) * layers.planes(), MEMORY_ADVICE);
    PlaneSink sink = new PlaneSink(layers, type, null);
    Dispatcher.run(new Job(lowered.operation(), source, sink, monitor), options.device());
    // Using the image here also keeps a NumPy array's memory alive until the job has ended.
    RandomAccessibleInterval<?> result =
        order.fromPlanar(new PlanarResult(order, layers.planes(), sink::plane).wrap(type), image);
    String title = options.has(Keys.TITLE) ? options.text(Keys.TITLE.key()) : null;
    return rich == null ? result : new RichResult(rich).of(result, title, lowered.keepsRange());
  }

  private void checkType() {
    boolean real = image.getType() instanceof RealType;
    if (IntervalSource.storedType(image) == null && !(real && options.convertsToFloat())) {
      throw new FilterException(
          "The image's type is "
              + image.getType().getClass().getSimpleName()
              + ", not UnsignedByteType, UnsignedShortType or FloatType. "
              + (real ? "Use applyAsFloat, or output=32-bit." : "Split it into such channels."));
    }
  }

  private Layers layers(Recipe recipe) {
    if (recipe.is3D() && order.dimensionOf('Z') < 0 && order.length("" + AxisOrder.OTHER) > 1) {
      throw new FilterException(
          "A 3D filter needs to know which axis is Z, but the image's are "
              + rich.labels()
              + ". Name them on the image, or give axes such as \"XYZ\".");
    }
    int channels = (int) order.length("C" + AxisOrder.OTHER);
    return new Layers(
        (int) order.length("X"),
        (int) order.length("Y"),
        recipe.layout(channels, (int) order.length("Z"), (int) order.length("T")),
        1);
  }

  private double[] voxelSize(Layers layers) {
    if (!options.has(Keys.SCALED) || (spacing == null && rich == null)) {
      return null;
    }
    double[] steps = {step('X'), step('Y'), step('Z')};
    String[] units = {unit('X'), unit('Y'), unit('Z')};
    double[] sizes = spacing == null ? VoxelSize.inSpace(steps, units) : steps;
    if (layers.layout().alongTime()) {
      // Every axis starts out with a step of 1 and no unit.
      sizes[2] = spacing == null && step('T') == 1 && unit('T') == null ? 0 : step('T');
    }
    return sizes;
  }

  private double step(char axis) {
    int d = order.dimensionOf(axis);
    return d < 0 ? 0 : spacing == null ? rich.step(d) : spacing[d];
  }

  private String unit(char axis) {
    int d = order.dimensionOf(axis);
    return d < 0 || rich == null ? null : rich.unit(d);
  }
}
