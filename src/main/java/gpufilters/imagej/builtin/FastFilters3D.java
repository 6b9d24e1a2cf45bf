package gpufilters.imagej.builtin;

import gpufilters.Filter;
import gpufilters.Shape;
import ij.ImagePlus;
import ij.ImageStack;
import ij.WindowManager;
import ij.plugin.ChannelSplitter;
import ij.plugin.Filters3D;
import ij.plugin.PlugIn;
import ij.plugin.RGBStackMerge;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** ImageJ's Mean 3D, Median 3D, Minimum 3D and Maximum 3D, with our engines under their dialog. */
public final class FastFilters3D implements PlugIn {
  private enum Kind {
    MEAN("3D Mean", Filters3D.MEAN),
    MEDIAN("3D Median", Filters3D.MEDIAN),
    MIN("3D Minimum", Filters3D.MIN),
    MAX("3D Maximum", Filters3D.MAX);

    private final String title;
    private final int builtIn;

    Kind(String title, int builtIn) {
      this.title = title;
      this.builtIn = builtIn;
    }
  }

  @Override
  public void run(String argument) {
    Kind kind = Kind.valueOf(argument.toUpperCase(Locale.ROOT));
    ImagePlus current = WindowManager.getCurrentImage();
    if (current != null && current.getNDimensions() == 5) {
      // For its error message.
      new Filters3D().run(argument);
    } else {
      Dialog3D.run(
          new Filters3D(),
          argument,
          "radius",
          (image, radii) -> filter(image, kind, radii),
          kind.title);
    }
  }

  /**
   * The result is put together with ImageJ's own splitting and merging, so that it loses the same
   * labels and LUTs. With one channel, time points run into each other, as they do in ImageJ.
   */
  private static void filter(ImagePlus image, Kind kind, double[] radii) {
    if (!image.isHyperStack() || image.getNChannels() == 1) {
      image.setStack(filtered(image.getStack(), kind, radii));
      return;
    }
    ImagePlus[] channels = ChannelSplitter.split(image);
    for (ImagePlus channel : channels) {
      channel.setStack(filtered(channel.getStack(), kind, radii));
    }
    image.setImage(RGBStackMerge.mergeChannels(channels, false));
    image.setC(1);
  }

  private static ImageStack filtered(ImageStack stack, Kind kind, double[] radii) {
    if (stack.getBitDepth() == 24) {
      ImageStack[] colours = ChannelSplitter.splitRGB(stack, true);
      Arrays.setAll(colours, colour -> filtered(colours[colour], kind, radii));
      return RGBStackMerge.mergeStacks(colours[0], colours[1], colours[2], false);
    }
    // ImageJ's sum of floats rounds differently from ours.
    boolean identical =
        Arrays.stream(radii).allMatch(radius -> radius >= 0)
            && !(kind == Kind.MEAN && stack.getBitDepth() == 32);
    int width = stack.getWidth();
    int height = stack.getHeight();
    List<Object> planes =
        !identical
            ? null
            : Shortcut.filter(
                width,
                height,
                Shortcut.planesOf(stack),
                () -> ours(kind, radii).shape(Shape.ELLIPSOID));
    if (planes == null) {
      return Filters3D.filter(
          stack, kind.builtIn, (float) radii[0], (float) radii[1], (float) radii[2]);
    }
    // Only this way of making a stack gives it the display range that ImageJ's result has.
    ImageStack result = ImageStack.create(width, height, 1, stack.getBitDepth());
    result.setPixels(planes.get(0), 1);
    planes.subList(1, planes.size()).forEach(pixels -> result.addSlice(null, pixels));
    return result;
  }

  private static Filter ours(Kind kind, double[] radii) {
    switch (kind) {
      case MEAN:
        return Filter.box(radii[0], radii[1], radii[2]);
      case MEDIAN:
        return Filter.median(radii[0], radii[1], radii[2]);
      case MIN:
        return Filter.minimum(radii[0], radii[1], radii[2]);
      default:
        return Filter.maximum(radii[0], radii[1], radii[2]);
    }
  }
}
