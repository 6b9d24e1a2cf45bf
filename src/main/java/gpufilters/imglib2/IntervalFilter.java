package gpufilters.imglib2;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.filters.Recipe;
import gpufilters.image.PixelType;
import gpufilters.imagej.stack.MaskImages;
import gpufilters.imagej.stack.SavedSettings;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.run.FilteredImage;
import java.util.Arrays;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;

/**
 * Filters an ImgLib2 image. Plain ImageJ has no ImgLib2, so this class loads only after {@link
 * ImgLib2Version} has passed the image.
 */
public final class IntervalFilter {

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
    for (Key<?> key : Arrays.asList(Keys.IN_PLACE, Keys.SLICE, Keys.SAVE_TO)) {
      if (options.has(key)) {
        throw new FilterException(key + " works on an ImagePlus only. Leave it out.");
      }
    }
  }

  /**
   * The result, of the image's kind.
   *
   * @param mayChangeType whether the caller expects FloatType too, as that of a Dataset always does
   */
  public Object run(boolean mayChangeType, Monitor monitor) {
    SavedSettings.load();
    Recipe recipe = MaskImages.recipe(options);
    checkType();
    if ((recipe.selfContained().spansPlanes() || options.has(Keys.PROJECT))
        && order.dimensionOf('Z') < 0
        && order.length("" + AxisOrder.OTHER) > 1) {
      throw new FilterException(
          "A 3D filter or a projection needs to know which axis is Z, but the image's are "
              + rich.labels()
              + ". Name them on the image, or give axes such as \"XYZ\".");
    }
    IntervalSource source = new IntervalSource(image, order, rich, spacing);
    FilteredImage filtered = new FilteredImage(source, recipe, monitor);
    PixelType type = filtered.type();
    boolean isDataset = rich != null && rich.dataset() != null;
    if (!mayChangeType && !isDataset && type != IntervalSource.storedType(image)) {
      throw new FilterException("This filter gives 32-bit pixels. Use applyAsFloat.");
    }
    ResultStorage<?, ?> storage = ResultStorage.of(type);
    RandomAccessibleInterval<?> result =
        source.inPlaceOfImage(
            options.has(Keys.VIRTUAL)
                ? storage.inCells(filtered, order)
                : storage.inPlanes(filtered, order, monitor));
    return rich == null
        ? result
        : new RichResult(rich).of(result, options.given(Keys.TITLE), filtered);
  }

  private void checkType() {
    boolean real = image.getType() instanceof RealType;
    if (IntervalSource.storedType(image) == null && !(real && options.get(Keys.TO_FLOAT))) {
      throw new FilterException(
          "The image's type is "
              + image.getType().getClass().getSimpleName()
              + ", not UnsignedByteType, UnsignedShortType or FloatType. "
              + (real ? "Use applyAsFloat, or output=32-bit." : "Split it into such channels."));
    }
  }
}
