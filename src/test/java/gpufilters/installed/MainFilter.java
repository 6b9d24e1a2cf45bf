package gpufilters.installed;

import gpufilters.installed.inside.MenuTour;
import ij.ImagePlus;
import ij.plugin.filter.Convolver;
import ij.plugin.filter.GaussianBlur;
import ij.plugin.filter.RankFilters;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.util.Arrays;
import java.util.Locale;

/** The four main filters as {@link MenuTour} and the tour's macro and script set them. */
enum MainFilter {
  GAUSSIAN,
  BOX,
  MEDIAN,
  CONVOLVE;

  static final String IDENTICAL = "identical";
  static final String CLOSE = "within 1e-6";

  String shortName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** How a result compares with ImageJ's own. Only sums of floats may be merely close. */
  String verdict(ImagePlus input, ImagePlus result) {
    if (result == null
        || result.getBitDepth() != input.getBitDepth()
        || !Arrays.equals(result.getDimensions(), input.getDimensions())) {
      return "WRONG SIZE OR TYPE";
    }
    boolean mayBeClose = input.getBitDepth() == 32 && (this == BOX || this == CONVOLVE);
    long differing = 0;
    long wrong = 0;
    for (int n = 1; n <= input.getStackSize(); n++) {
      ImageProcessor plane = input.getStack().getProcessor(n);
      ImageProcessor expected = imageJ(plane.duplicate());
      ImageProcessor actual = result.getStack().getProcessor(n);
      ImageProcessor magnitude = plane.duplicate();
      if (mayBeClose) {
        magnitude.abs();
        imageJ(magnitude);
      }
      for (int i = 0; i < plane.getPixelCount(); i++) {
        if (expected.get(i) != actual.get(i)) {
          differing++;
          wrong +=
              mayBeClose && Math.abs(expected.getf(i) - actual.getf(i)) <= 1e-6 * magnitude.getf(i)
                  ? 0
                  : 1;
        }
      }
    }
    return wrong > 0 ? wrong + " PIXELS DIFFER" : differing > 0 ? CLOSE : IDENTICAL;
  }

  private ImageProcessor imageJ(ImageProcessor plane) {
    switch (this) {
      case GAUSSIAN -> new GaussianBlur().blurGaussian(plane, 2.5);
      case BOX -> new RankFilters().rank(plane, 3, RankFilters.MEAN);
      case MEDIAN -> new RankFilters().rank(plane, 4, RankFilters.MEDIAN);
      case CONVOLVE -> {
        for (int colour = 0; colour < plane.getNChannels(); colour++) {
          FloatProcessor floats = plane.toFloat(colour, null);
          new Convolver().convolve(floats, new float[] {1, 2, 0, 2, 5, 3, 1, 4, 1}, 3, 3);
          plane.setPixels(colour, floats);
        }
      }
    }
    return plane;
  }
}
