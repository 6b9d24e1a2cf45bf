package gpufilters.imagej.stack;

import gpufilters.engine.Parallel;
import java.lang.reflect.Array;
import java.util.Arrays;

/** The values that are shown as black and as white. They decide the pixels of a conversion too. */
final class DisplayRange {
  static final DisplayRange BYTES = new DisplayRange(0, 255);

  private static final int STRETCH = 1 << 18;

  final double min;
  final double max;

  DisplayRange(double min, double max) {
    this.min = min;
    this.max = max;
  }

  /** The lowest and highest pixel, apart from NaN. ImageJ's own search takes one thread. */
  static DisplayRange extremesOf(Object plane) {
    int length = Array.getLength(plane);
    DisplayRange[] parts = new DisplayRange[(length - 1) / STRETCH + 1];
    Parallel.forEach(
        parts.length,
        i ->
            parts[i] =
                extremesOf(
                    plane, i * STRETCH, i * STRETCH + Math.min(STRETCH, length - i * STRETCH)));
    double min = Arrays.stream(parts).mapToDouble(part -> part.min).min().orElse(0);
    double max = Arrays.stream(parts).mapToDouble(part -> part.max).max().orElse(0);
    return min <= max ? new DisplayRange(min, max) : new DisplayRange(Double.NaN, Double.NaN);
  }

  private static DisplayRange extremesOf(Object plane, int start, int end) {
    if (plane instanceof float[]) {
      float[] values = (float[]) plane;
      float min = Float.POSITIVE_INFINITY;
      float max = Float.NEGATIVE_INFINITY;
      for (int i = start; i < end; i++) {
        min = Math.min(min, values[i]);
        max = Math.max(max, values[i]);
      }
      // That loop is vectorised, but one NaN spoils its answer.
      return Float.isNaN(min) ? apartFromNaN(values, start, end) : new DisplayRange(min, max);
    }
    int min = Integer.MAX_VALUE;
    int max = 0;
    for (int i = start; i < end; i++) {
      int level =
          plane instanceof byte[] ? ((byte[]) plane)[i] & 0xff : ((short[]) plane)[i] & 0xffff;
      min = Math.min(min, level);
      max = Math.max(max, level);
    }
    return new DisplayRange(min, max);
  }

  private static DisplayRange apartFromNaN(float[] values, int start, int end) {
    float min = Float.POSITIVE_INFINITY;
    float max = Float.NEGATIVE_INFINITY;
    for (int i = start; i < end; i++) {
      min = values[i] < min ? values[i] : min;
      max = values[i] > max ? values[i] : max;
    }
    return new DisplayRange(min, max);
  }
}
