package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.graph.Band;
import gpufilters.graph.Mask;
import gpufilters.graph.Outside;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** The pixels that a mask covers for a patch, as floats. A window goes by its first index. */
final class PaddedPixels {
  /** The peak of a window that holds a NaN. */
  static final int NAN = Band.NOT_FINITE + 1;

  private final Job job;
  private final Mask mask;
  private final float[] values;
  private Region box;
  private short[] peaks;

  PaddedPixels(Job job, Mask mask, Region largestPatch) {
    this.job = job;
    this.mask = mask;
    values = new float[(int) padded(largestPatch).voxels()];
  }

  /** Shares some rows out among idle threads. */
  static void inBands(Job job, int rows, int width, IntConsumer action) {
    int each = HostStep.LEAST_PATCH_VOXELS / width + 1;
    Parallel.forEach(
        (rows - 1) / each + 1,
        band -> {
          job.checkCancelled();
          for (int row = band * each; row < Math.min(rows, (band + 1) * each); row++) {
            action.accept(row);
          }
        });
  }

  private Region padded(Region patch) {
    Region padded = patch;
    for (Axis axis : Axis.SPACE) {
      int start = patch.start(axis) - mask.centre(axis);
      padded = padded.with(axis, start, patch.size(axis) + mask.size(axis) - 1);
    }
    return padded;
  }

  void read(HostBlock input, Outside outside, Region patch) {
    box = padded(patch);
    peaks = null;
    RowReader reader = new RowReader(input, outside, box.x(), box.width());
    inBands(
        job,
        box.height() * box.depth(),
        box.width(),
        row ->
            reader.read(
                box.y() + row % box.height(),
                box.z() + row / box.height(),
                values,
                row * box.width()));
  }

  int index(int x, int y, int z) {
    return (z * box.height() + y) * box.width() + x;
  }

  /** Fills a row of a block, with 0 beyond these pixels. */
  void load(int x, int y, int z, double[] row, PixelRange range) {
    boolean isInside = x < box.width() && y < box.height() && z < box.depth();
    int count = isInside ? Math.min(row.length, box.width() - x) : 0;
    range.copy(values, index(x, y, z), row, count);
    Arrays.fill(row, count, row.length, 0);
  }

  float sum(WindowSum window, int corner) {
    return window.direct(values, corner, box.width(), box.width() * box.height());
  }

  boolean isKnownToHoldNaN(int corner) {
    return peaks != null && peaks[corner] == NAN;
  }

  /** For each window its highest exponent, which is 0 only if all its pixels are. */
  short[] peaks() {
    if (peaks == null) {
      peaks = new short[(int) box.voxels()];
      for (int i = 0; i < peaks.length; i++) {
        int exponent = Float.isNaN(values[i]) ? NAN : Math.max(1, Band.exponent(values[i]));
        peaks[i] = (short) (values[i] == 0 ? 0 : exponent);
      }
      int stride = 1;
      for (Axis axis : Axis.SPACE) {
        for (int covered = 1; covered < mask.size(axis); covered *= 2) {
          job.checkCancelled();
          widen(peaks, stride * Math.min(covered, mask.size(axis) - covered));
        }
        stride *= box.size(axis);
      }
    }
    return peaks;
  }

  private static void widen(short[] peaks, int distance) {
    for (int i = 0; i < peaks.length - distance; i++) {
      peaks[i] = (short) Math.max(peaks[i], peaks[i + distance]);
    }
  }
}
