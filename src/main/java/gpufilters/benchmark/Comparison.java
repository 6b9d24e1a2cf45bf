package gpufilters.benchmark;

import gpufilters.FilterException;
import gpufilters.engine.Parallel;
import gpufilters.image.Region;
import ij.ImagePlus;
import ij.ImageStack;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Holds a result to the pixel contract. A pixel that breaks it throws a FilterException. */
public final class Comparison {
  private static final float FLOAT_SUM_ERROR = 1e-6f;

  private final String reference;
  private final boolean exactInFloat;

  /** The timed masks have fractional weights, so a sum beside a tie may round either way. */
  private final int levelsOff;

  /** The reference is named in messages. Pixels must not be negative. */
  public Comparison(List<TimedStep> steps, String reference) {
    this.reference = reference;
    exactInFloat = steps.stream().allMatch(TimedStep::isExactInFloat);
    levelsOff = steps.stream().anyMatch(step -> step.kind() == TimedStep.Kind.CONVOLVE) ? 1 : 0;
  }

  public static Region bounds(ImagePlus image) {
    return Region.ofSize(image.getWidth(), image.getHeight(), image.getStackSize());
  }

  public static float[] pixels(ImageStack stack, Region box) {
    return stack.getVoxels(box.x(), box.y(), box.z(), box.width(), box.height(), box.depth(), null);
  }

  public static void checkShape(ImagePlus actual, Region size, int bits) {
    if (!bounds(actual).equals(size) || actual.getBitDepth() != bits) {
      String shape = actual.getBitDepth() + "-bit " + bounds(actual);
      throw new FilterException(
          "The result is " + shape + ", but should be " + bits + "-bit " + size);
    }
  }

  /** Compares every pixel. */
  public void check(ImagePlus actual, ImagePlus expected) {
    checkShape(actual, bounds(expected), expected.getBitDepth());
    ImageStack got = actual.getStack();
    ImageStack wanted = expected.getStack();
    Parallel.forEach(
        wanted.size(),
        z -> {
          if (!Objects.deepEquals(got.getPixels(z + 1), wanted.getPixels(z + 1))) {
            Parallel.forEach(
                wanted.getHeight(),
                y -> {
                  Region row = new Region(0, y, z, wanted.getWidth(), 1, 1);
                  check(got, row, pixels(wanted, row));
                });
          }
        });
  }

  /** Compares the pixels of one box. */
  public void check(ImageStack actual, Region box, float[] expected) {
    float[] got = pixels(actual, box);
    if (Arrays.equals(got, expected)) {
      return;
    }
    for (int i = 0; i < got.length; i++) {
      float inFloat = exactInFloat ? 0 : FLOAT_SUM_ERROR * expected[i] + Math.ulp(expected[i]);
      float tolerance = actual.getBitDepth() == 32 ? inFloat : levelsOff;
      if (Float.isNaN(got[i]) || Math.abs(got[i] - expected[i]) > tolerance) {
        int x = box.x() + i % box.width();
        int y = box.y() + i / box.width() % box.height();
        int z = box.z() + i / box.width() / box.height();
        String place = "Pixel " + x + ", " + y + ", " + z;
        throw new FilterException(
            place + " is " + got[i] + ", but " + reference + " has " + expected[i]);
      }
    }
  }
}
