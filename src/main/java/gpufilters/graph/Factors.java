package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds the lines of weights, one for each axis, whose products are a mask of rank one. */
final class Factors {
  /** Rounding a true product to float stays within this, a third of the pixel contract. */
  private static final double TOLERANCE = 3e-7;

  private Factors() {}

  /**
   * The lines in the order of the axes, or none. All but the last are as small as they can be if
   * they must be whole, and otherwise add up to less than 1, so that no sum overflows early.
   */
  static List<Mask> of(Mask mask, boolean whole) {
    Region size = mask.bounds();
    float[] weights = mask.weights();
    int pivot = 0;
    for (int i = 0; i < weights.length; i++) {
      pivot = Math.abs(weights[i]) > Math.abs(weights[pivot]) ? i : pivot;
    }
    List<Mask> lines = new ArrayList<>();
    double taken = 1;
    int stride = 1;
    for (Axis axis : Axis.SPACE) {
      float[] line = new float[size.size(axis)];
      if (line.length > 1) {
        int place = pivot / stride % line.length;
        for (int i = 0; i < line.length; i++) {
          line[i] = weights[pivot + (i - place) * stride];
        }
        stride *= line.length;
        double divisor = stride == weights.length ? taken : whole ? divisor(line) : ceiling(line);
        for (int i = 0; i < line.length; i++) {
          line[i] = (float) (line[i] / divisor);
        }
        taken *= line[place];
        Region shape = Region.PIXEL.withSize(axis, line.length);
        lines.add(new Mask(shape.width(), shape.height(), shape.depth(), line));
      }
    }
    return multiplyTo(weights, lines, whole ? 0 : TOLERANCE) ? lines : Collections.emptyList();
  }

  /** The greatest common divisor of whole numbers. */
  private static double divisor(float[] line) {
    double common = 0;
    for (float weight : line) {
      for (double other = Math.abs(weight); other != 0; ) {
        double rest = common % other;
        common = other;
        other = rest;
      }
    }
    return common;
  }

  /** A power of two, so that dividing by it rounds nothing. */
  private static double ceiling(float[] line) {
    double magnitude = 0;
    for (float weight : line) {
      magnitude += Math.abs(weight);
    }
    return Math.scalb(2.0, Math.getExponent(magnitude));
  }

  private static boolean multiplyTo(float[] weights, List<Mask> lines, double tolerance) {
    float[][] factors = lines.stream().map(Mask::weights).toArray(float[][]::new);
    for (int i = 0; i < weights.length; i++) {
      double product = 1;
      int rest = i;
      for (float[] line : factors) {
        float factor = line[rest % line.length];
        // A card may flush a subnormal factor.
        product *= Math.abs(factor) < Float.MIN_NORMAL ? 0 : factor;
        rest /= line.length;
      }
      double miss = Math.abs(product - weights[i]);
      if (Double.isNaN(miss) || miss > tolerance * Math.abs(weights[i])) {
        return false;
      }
    }
    return true;
  }
}
