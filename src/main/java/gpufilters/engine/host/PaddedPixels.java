package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.graph.Band;
import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.graph.Outside;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;

/** The pixels that a mask covers for a patch. Coordinates count from the first of them. */
final class PaddedPixels {
  /** The peak of a window that holds a NaN. */
  static final int NAN = Band.NOT_FINITE + 1;

  final Region patch;

  private final Job job;
  private final HostBlock input;
  private final Outside outside;
  private final Mask mask;
  private final Region box;
  private short[] peaks;

  /** Whether a window's row that starts here holds only zeros, as most do around lone points. */
  private boolean[] startsZeros;

  /** Work on a range of rows, with room for the floats of one. */
  interface RowsAction {
    void take(int from, int to, float[] spare);
  }

  PaddedPixels(Job job, HostBlock input, Correlation correlation, Region patch) {
    this.job = job;
    this.input = input;
    this.patch = patch;
    outside = correlation.outside();
    mask = correlation.mask();
    Region padded = patch;
    for (Axis axis : Axis.SPACE) {
      int start = patch.start(axis) - mask.centre(axis);
      padded = padded.with(axis, start, patch.size(axis) + mask.size(axis) - 1);
    }
    box = padded;
  }

  /** Shares some rows out among idle threads. */
  void inBands(int rows, RowsAction action) {
    int each = HostStep.LEAST_PATCH_VOXELS / box.width() + 1;
    Parallel.forEach(
        (rows - 1) / each + 1,
        band -> {
          job.checkCancelled();
          Scratch scratch = Scratch.open();
          try {
            action.take(
                band * each, Math.min(rows, (band + 1) * each), Scratch.floats(box.width()));
          } finally {
            scratch.close();
          }
        });
  }

  /** Fills the rows of a block that starts at this corner, with 0 beyond these pixels. */
  void load(Region block, double[][] rows, PixelRange range) {
    int count = Math.max(0, Math.min(block.width(), box.width() - block.x()));
    RowReader reader = new RowReader(input, outside, box.x() + block.x(), count);
    inBands(
        rows.length,
        (from, to, spare) -> {
          PixelRange part = range.blank();
          for (int row = from; row < to; row++) {
            int y = block.y() + row % block.height();
            int z = block.z() + row / block.height();
            int filled = y < box.height() && z < box.depth() ? count : 0;
            if (filled > 0) {
              reader.read(box.y() + y, box.z() + z, spare);
              part.copy(spare, rows[row], filled);
            }
            Arrays.fill(rows[row], filled, block.width(), 0);
          }
          range.add(part);
        });
  }

  /** The direct sum for a pixel of the patch, whose rows count on through its planes. */
  float sum(WindowSum window, int x, int row, float[] spare) {
    if (peaks != null && peak(x, row) == NAN) {
      return Float.NaN;
    }
    job.checkCancelled();
    RowReader reader = new RowReader(input, outside, box.x() + x, mask.size(Axis.X));
    int height = mask.size(Axis.Y);
    int firstY = row % patch.height();
    int firstZ = row / patch.height();
    double[] totals = new double[2];
    for (int k = 0; k < mask.size(Axis.Z); k++) {
      for (int j = 0; j < height; j++) {
        int y = firstY + j;
        int z = firstZ + k;
        if (peaks == null || !startsZeros[(z * box.height() + y) * box.width() + x]) {
          reader.read(box.y() + y, box.z() + z, spare);
          window.addRow(spare, k * height + j, totals);
        }
      }
    }
    return window.pixelOf(totals);
  }

  /** The highest exponent in a window, or 0 if it holds only zeros, after {@link #findPeaks}. */
  int peak(int x, int row) {
    return peaks[(row / patch.height() * box.height() + row % patch.height()) * box.width() + x];
  }

  void findPeaks() {
    if (peaks != null) {
      return;
    }
    peaks = new short[(int) box.voxels()];
    RowReader reader = new RowReader(input, outside, box.x(), box.width());
    inBands(
        box.height() * box.depth(),
        (from, to, values) -> {
          for (int row = from; row < to; row++) {
            reader.read(box.y() + row % box.height(), box.z() + row / box.height(), values);
            for (int x = 0; x < values.length; x++) {
              int exponent = Float.isNaN(values[x]) ? NAN : Math.max(1, Band.exponent(values[x]));
              peaks[row * values.length + x] = (short) (values[x] == 0 ? 0 : exponent);
            }
          }
        });
    widen(Axis.X, 1);
    startsZeros = new boolean[peaks.length];
    for (int i = 0; i < peaks.length; i++) {
      startsZeros[i] = peaks[i] == 0;
    }
    widen(Axis.Y, box.width());
    widen(Axis.Z, box.width() * box.height());
  }

  private void widen(Axis axis, int stride) {
    for (int covered = 1; covered < mask.size(axis); covered *= 2) {
      job.checkCancelled();
      widen(peaks, stride * Math.min(covered, mask.size(axis) - covered));
    }
  }

  private static void widen(short[] peaks, int distance) {
    for (int i = 0; i < peaks.length - distance; i++) {
      peaks[i] = (short) Math.max(peaks[i], peaks[i + distance]);
    }
  }
}
