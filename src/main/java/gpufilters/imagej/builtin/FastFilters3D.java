package gpufilters.imagej.builtin;

import gpufilters.Border;
import gpufilters.Shape;
import gpufilters.filters.Filters;
import gpufilters.graph.Footprint;
import gpufilters.graph.Outside;
import gpufilters.graph.Reduction;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.ImageStack;
import ij.plugin.ChannelSplitter;
import ij.plugin.Filters3D;
import ij.plugin.RGBStackMerge;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * ImageJ's Mean 3D, Median 3D, Minimum 3D, Maximum 3D and Variance 3D. The result is put together
 * with ImageJ's own splitting and merging, so that it loses the same labels and LUTs.
 */
public final class FastFilters3D extends Command3D {
  private enum Kind {
    MEAN("3D Mean", Filters3D.MEAN, "box"),
    MEDIAN("3D Median", Filters3D.MEDIAN, "median"),
    MIN("3D Minimum", Filters3D.MIN, "minimum"),
    MAX("3D Maximum", Filters3D.MAX, "maximum"),
    VAR("3D Variance", Filters3D.VAR, "variance");

    private final String title;
    private final int builtIn;
    private final String ours;

    Kind(String title, int builtIn, String ours) {
      this.title = title;
      this.builtIn = builtIn;
      this.ours = ours;
    }
  }

  private Kind kind;
  private Method builtInRun;

  public FastFilters3D() {
    super(new Filters3D(), "radius");
  }

  /** From 1.54q, ImageJ filters each frame alone, and has switches for one channel or frame. */
  private boolean separatesFrames() {
    return value("doAllFrms") != null;
  }

  @Override
  boolean isRefused(ImagePlus image) {
    return super.isRefused(image) || (image.getNDimensions() == 5 && !separatesFrames());
  }

  @Override
  String label(String argument) {
    return kindOf(argument).title.substring("3D ".length()) + " 3D";
  }

  private static Kind kindOf(String argument) {
    return Kind.valueOf(argument.toUpperCase(Locale.ROOT));
  }

  @Override
  boolean ask(String argument) throws NoSuchMethodException {
    kind = kindOf(argument);
    builtInRun = method("run", ImagePlus.class, int.class, float.class, float.class, float.class);
    return (Boolean) invoke(method("showDialog", String.class), kind.title);
  }

  @Override
  void filterByImageJ(ImagePlus image, double[] radii) {
    invoke(builtInRun, image, kind.builtIn, (float) radii[0], (float) radii[1], (float) radii[2]);
  }

  @Override
  boolean filter(ImagePlus image, double[] radii, Shortcut engines) {
    boolean isVariance = kind == Kind.VAR;
    if (!engines.outcomes.holds(Arrays.stream(radii).allMatch(radius -> radius >= 0), Work.NO_SIZE)
        || !engines.outcomes.holds(!isVariance || image.getBitDepth() != 32, Work.SQUARES_OF_FLOATS)
        || !engines.outcomes.holds(
            !isVariance || image.getBitDepth() != 24,
            "It scales the variance of each colour to 8 bits.")) {
      return false;
    }
    if (separatesFrames()) {
      return filterEachFrame(image, radii, engines);
    }
    // Up to 1.54p, the time points of a channel run into each other.
    if (!image.isHyperStack() || image.getNChannels() == 1) {
      return replace(image, filtered(image.getStack(), 1, image.getStackSize(), radii, engines));
    }
    ImagePlus[] channels = ChannelSplitter.split(image);
    for (ImagePlus one : channels) {
      if (!replace(one, filtered(one.getStack(), 1, one.getStackSize(), radii, engines))) {
        return false;
      }
    }
    image.setImage(RGBStackMerge.mergeChannels(channels, false));
    image.setC(1);
    return true;
  }

  /** One channel, one frame, and RGB with several channels are left to ImageJ. */
  private boolean filterEachFrame(ImagePlus image, double[] radii, Shortcut engines) {
    int channels = image.getNChannels();
    int frames = image.getNFrames();
    if ((channels > 1 && (image.getBitDepth() == 24 || !Boolean.TRUE.equals(value("doAllChs"))))
        || (frames > 1 && !Boolean.TRUE.equals(value("doAllFrms")))) {
      engines.outcomes.stayed("It was asked for one channel or frame, or for several of RGB.");
      return false;
    }
    int depth = image.getStackSize() == frames ? frames : image.getNSlices();
    return replace(image, filtered(image.getStack(), channels, depth, radii, engines));
  }

  private static boolean replace(ImagePlus image, ImageStack stack) {
    if (stack != null) {
      image.setStack(stack);
    }
    return stack != null;
  }

  /** Null if ImageJ must do the work. */
  private ImageStack filtered(
      ImageStack stack, int channels, int depth, double[] radii, Shortcut engines) {
    if (stack.getBitDepth() == 24) {
      ImageStack[] colours = ChannelSplitter.splitRGB(stack, true);
      Arrays.setAll(colours, colour -> filtered(colours[colour], channels, depth, radii, engines));
      return Arrays.asList(colours).contains(null)
          ? null
          : RGBStackMerge.mergeStacks(colours[0], colours[1], colours[2], false);
    }
    boolean addsFloats = kind == Kind.MEAN && stack.getBitDepth() == 32;
    Work work =
        addsFloats ? Work.summing(digits -> exactMean(radii, digits)) : digits -> ours(radii);
    List<Object> planes = engines.filter(stack, channels, depth, work);
    if (planes == null) {
      return null;
    }
    // Only this way of making a stack gives it the display range that ImageJ's result has.
    ImageStack result =
        ImageStack.create(
            stack.getWidth(), stack.getHeight(), 1, kind == Kind.VAR ? 32 : stack.getBitDepth());
    result.setPixels(planes.get(0), 1);
    planes.subList(1, planes.size()).forEach(pixels -> result.addSlice(null, pixels));
    return result;
  }

  private Options exactMean(double[] radii, Digits digits) {
    boolean is3D = ours(radii).check().spansPlanes();
    Footprint window = Footprint.ellipsoid(radii[0], radii[1], radii[2]);
    float unit = digits.unitForSumOf(window.count());
    return Work.graph(
        "mean",
        is3D,
        (step, input) ->
            Reduction.exactMean(
                input, new Outside(input.bounds(), Border.IGNORE, 0), window, unit));
  }

  private Options ours(double[] radii) {
    return Options.of(Filters.named(kind.ours))
        .with(Keys.SHAPE, Shape.ELLIPSOID)
        .with(Keys.RADIUS, radii[0])
        .with(Keys.RADIUS_Y, radii[1])
        .with(Keys.RADIUS_Z, radii[2]);
  }
}
