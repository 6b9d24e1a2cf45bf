package gpufilters.imagej.builtin;

import gpufilters.engine.Cancellation;
import gpufilters.engine.Parallel;
import gpufilters.graph.Footprint;
import gpufilters.image.Axis;
import gpufilters.syntax.Limits;
import ij.process.ImageProcessor;
import java.awt.Rectangle;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * ImageJ's Remove NaNs. Only the NaNs need a median, so it runs in Java: a trip to the card would
 * take longer than finding them.
 */
final class NanFiller {
  private static final int PIXELS_PER_TASK = 1 << 16;

  private final float[] pixels;
  private final int width;
  private final int height;
  private final Rectangle area;
  private final int reach;
  private final int count;

  /** How far each row of the disc reaches, from the top one. */
  private final int[] halfWidths;

  /** For each row of the area, what its NaNs become; null if it has none. */
  private final float[][] fillings;

  /** Which of two equal zeros ImageJ picks depends on their order. */
  private volatile boolean metNegativeZero;

  private NanFiller(ImageProcessor plane, Footprint disc) {
    pixels = (float[]) plane.getPixels();
    width = plane.getWidth();
    height = plane.getHeight();
    area = plane.getRoi();
    reach = disc.radius(Axis.Y);
    count = (int) disc.count();
    halfWidths =
        IntStream.rangeClosed(-reach, reach).map(dy -> disc.halfSpan(Axis.X, 0, dy, 0)).toArray();
    fillings = new float[area.height][];
  }

  static void fill(
      ImageProcessor plane, double radius, Outcomes outcomes, Consumer<ImageProcessor> builtIn) {
    boolean suits =
        outcomes.holds(radius >= 0 && radius <= Limits.PLANE_RADIUS, Work.NO_SIZE)
            && outcomes.isFreeOfEsc()
            && outcomes.holds(!Trial.isNeeded(), Trial.UNREAD);
    if (suits
        && outcomes.holds(
            new NanFiller(plane, Footprint.disc(radius, radius)).run(), "The image holds -0.")) {
      outcomes.ranOn("Java", 1);
    } else {
      builtIn.accept(plane);
    }
  }

  /** Returns false, having changed nothing, if ImageJ must do the work. */
  private boolean run() {
    Cancellation cancellation = new Cancellation(Shortcut.monitor(false));
    int rows = Math.max(1, PIXELS_PER_TASK / Math.max(1, area.width));
    try {
      Parallel.forEach(
          (area.height + rows - 1) / rows,
          task -> {
            for (int row = task * rows; row < Math.min(area.height, (task + 1) * rows); row++) {
              cancellation.check();
              fillings[row] = fillingsOf(area.y + row);
            }
          });
    } catch (CancellationException e) {
      return true;
    }
    if (!metNegativeZero) {
      IntStream.range(0, area.height).filter(row -> fillings[row] != null).forEach(this::store);
    }
    return !metNegativeZero;
  }

  private float[] fillingsOf(int y) {
    int start = y * width + area.x;
    int nans = 0;
    for (int i = start; i < start + area.width; i++) {
      nans += Float.isNaN(pixels[i]) ? 1 : 0;
    }
    if (nans == 0) {
      return null;
    }
    float[] medians = new float[nans];
    float[] window = new float[count];
    float earlier = 0;
    for (int i = 0, next = 0; next < nans; i++) {
      if (Float.isNaN(pixels[start + i])) {
        medians[next++] = median(area.x + i, y, earlier, window);
      } else {
        earlier = pixels[start + i];
      }
    }
    return medians;
  }

  /** Of an even count, it is the row's last number so far, clamped between the middle two. */
  private float median(int x, int y, float earlier, float[] window) {
    int found = 0;
    for (int dy = -reach; dy <= reach; dy++) {
      int row = Math.max(0, Math.min(y + dy, height - 1)) * width;
      for (int dx = -halfWidths[dy + reach]; dx <= halfWidths[dy + reach]; dx++) {
        window[found] = pixels[row + Math.max(0, Math.min(x + dx, width - 1))];
        found += Float.isNaN(window[found]) ? 0 : 1;
      }
    }
    if (found == 0) {
      return Float.NaN;
    }
    Arrays.sort(window, 0, found);
    if (Float.compare(earlier, -0f) == 0 || Arrays.binarySearch(window, 0, found, -0f) >= 0) {
      metNegativeZero = true;
    }
    return Math.max(window[(found - 1) / 2], Math.min(earlier, window[found / 2]));
  }

  private void store(int row) {
    for (int i = (area.y + row) * width + area.x, next = 0; next < fillings[row].length; i++) {
      if (Float.isNaN(pixels[i])) {
        pixels[i] = fillings[row][next++];
      }
    }
  }
}
