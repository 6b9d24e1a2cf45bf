package gpufilters.imagej.builtin;

import gpufilters.filters.Filters;
import gpufilters.graph.Mask;
import gpufilters.graph.OrderedSum;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.process.ColorProcessor;
import ij.process.ImageProcessor;
import java.util.Arrays;

/** ImageJ's Smooth, Sharpen and Find Edges. */
public final class Fast3x3 extends ij.plugin.filter.Filters {
  /** The square of a difference between smaller floats can be subnormal. */
  private static final float SMALLEST_FOR_EDGES = 1e-10f;

  private static final int SIDE = 3;
  private static final int SHARP_CENTRE = 12;

  private String kind;
  private PlaneShortcut shortcut;

  @Override
  public int setup(String argument, ImagePlus image) {
    kind = argument;
    shortcut =
        new PlaneShortcut(
            kind.equals("edge") ? "Find Edges" : kind.equals("smooth") ? "Smooth" : "Sharpen");
    int flags = super.setup(argument, image);
    if (image != null && !image.isLockedByAnotherThread()) {
      shortcut.plan(image, flags);
      shortcut.begin();
    }
    return flags;
  }

  @Override
  public void run(ImageProcessor plane) {
    if (kind.equals("sharpen") && plane instanceof ColorProcessor && PlaneShortcut.isWhole(plane)) {
      // On RGB it leaves the outermost pixels alone.
      plane.setRoi(1, 1, plane.getWidth() - 2, plane.getHeight() - 2);
      shortcut.filter(plane, digits -> options(plane, digits), super::run);
      plane.resetRoi();
    } else {
      shortcut.filter(plane, digits -> inSelection(plane, digits), super::run);
    }
  }

  private Options inSelection(ImageProcessor plane, Digits digits) {
    // ImageJ's code for bytes can write beside a selection.
    boolean isBytes = plane.getBitDepth() == 8 || plane.getBitDepth() == 24;
    Work.require(!isBytes || PlaneShortcut.isWhole(plane), PlaneShortcut.IN_SELECTION);
    return options(plane, digits);
  }

  private Options options(ImageProcessor plane, Digits digits) {
    Work.requireArea(plane);
    if (kind.equals("edge")) {
      Work.require(
          !digits.hasValuesBelow(SMALLEST_FOR_EDGES),
          "The image holds values below 1e-10, on whose squares cards differ.");
      return Options.of(Filters.EDGES);
    }
    boolean sharpens = kind.equals("sharpen");
    float[] weights = new float[SIDE * SIDE];
    Arrays.fill(weights, sharpens ? -1 : 1);
    weights[weights.length / 2] = sharpens ? SHARP_CENTRE : 1;
    float scale = 1 / (weights[weights.length / 2] + weights[0] * (weights.length - 1));
    float rounding = plane instanceof ColorProcessor && sharpens ? 0 : 0.5f;
    return Work.graph(
        kind,
        false,
        (step, input) -> {
          step.losesAlpha();
          return OrderedSum.inFloat(input, new Mask(SIDE, SIDE, 1, weights), scale, rounding);
        });
  }
}
