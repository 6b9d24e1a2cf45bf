package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.graph.Mask;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import gpufilters.image.Shelf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Correlates blocks of one size with one mask, by the Fourier transform in double. Idle threads
 * join in.
 */
final class BlockTransform implements AutoCloseable {
  /** Rows are turned into columns so many at a time, so a block's height is a multiple. */
  static final int TURNED_ROWS = 8;

  /** Narrower strips spend their time outside the vectorised loops; wider ones leave the cache. */
  private static final int STRIP = 256;

  /** The rows that are transformed along x together. */
  private static final int BAND = 96;

  /**
   * In each of three transforms, a level adds (1), multiplies (4) and has an inexact root (3.3).
   */
  private static final int ROUNDINGS_A_LEVEL = 25;

  /** For the product of the spectra, the scale, and the bound's own arithmetic. */
  private static final int OTHER_ROUNDINGS = 16;

  private final Job job;
  private final Mask mask;
  private final Region size;
  private final RowTransform alongX;
  private final RowTransform alongY;
  private final RowTransform alongZ;
  private final int rowCount;
  private final int bandRows;
  private final Queue<Complex> idleBlocks = new ConcurrentLinkedQueue<>();
  private final Queue<Complex> idleBands = new ConcurrentLinkedQueue<>();

  private final Shelf shelf = Shelf.borrow(Shelf.Use.TRANSFORMS);
  private final List<double[][]> borrowed = new ArrayList<>();

  /** Of the weights, and of their sizes, band by band. */
  private final Complex[][] spectra = new Complex[2][];

  /** Rows of complex numbers. */
  static final class Complex {
    final double[][] real;
    final double[][] imaginary;

    Complex(double[][] real, double[][] imaginary) {
      this.real = real;
      this.imaginary = imaginary;
    }
  }

  BlockTransform(Job job, Mask mask, Region size) {
    this.job = job;
    this.mask = mask;
    this.size = size;
    alongX = new RowTransform(size.width());
    alongY = new RowTransform(size.height());
    alongZ = new RowTransform(size.depth());
    rowCount = size.height() * size.depth();
    bandRows = ((rowCount / TURNED_ROWS - 1) / Math.max(1, rowCount / BAND) + 1) * TURNED_ROWS;
    // Later, the threads that could help would all be waiting for it.
    spectrum(false);
  }

  private Complex newRows(int count, int length) {
    synchronized (shelf) {
      Complex rows = new Complex(shelf.takeRows(count, length), shelf.takeRows(count, length));
      Collections.addAll(borrowed, rows.real, rows.imaginary);
      return rows;
    }
  }

  @Override
  public void close() {
    borrowed.forEach(shelf::put);
    shelf.giveBack();
  }

  /**
   * No sum errs by more than this times the root of the block's sum of squares. Each level adds a
   * share of that root to a spectrum's error, and no sum of products exceeds the product of roots.
   */
  double errorPerNorm() {
    int levels = Long.SIZE - Long.numberOfLeadingZeros(size.voxels() - 1);
    return WindowSum.ROUNDING * (ROUNDINGS_A_LEVEL * levels + OTHER_ROUNDINGS) * mask.norm();
  }

  /** A block's rows, plane after plane, with any contents. */
  Complex take() {
    Complex idle = idleBlocks.poll();
    return idle == null ? newRows(rowCount, size.width()) : idle;
  }

  void giveBack(Complex block) {
    idleBlocks.add(block);
  }

  /** Leaves at each of the first columns the sum of the window that starts there. */
  void correlate(Complex block, boolean withSizes, int columns) {
    acrossRows(block, size.width(), true);
    Complex[] spectrum = spectrum(withSizes && mask.hasBothSigns());
    Parallel.forEach(
        spectrum.length,
        index -> {
          Complex idle = idleBands.poll();
          Complex band = idle == null ? newRows(size.width(), bandRows) : idle;
          int rows = alongRows(block, index, band);
          for (int x = 0; x < size.width(); x++) {
            Complex by = spectrum[index];
            multiply(band.real[x], band.imaginary[x], by.real[x], by.imaginary[x], rows);
          }
          alongX.backwards(band.real, band.imaginary, 0, 1, 0, rows);
          for (int row = 0; row < rows; row += TURNED_ROWS) {
            toRows(band.real, row, block.real, index * bandRows + row, columns);
            toRows(band.imaginary, row, block.imaginary, index * bandRows + row, columns);
          }
          idleBands.add(band);
        });
    acrossRows(block, columns, false);
  }

  private synchronized Complex[] spectrum(boolean ofSizes) {
    int which = ofSizes ? 1 : 0;
    if (spectra[which] == null) {
      Complex block = take();
      Parallel.forEach(size.depth(), z -> placeWeights(block, z, ofSizes));
      acrossRows(block, mask.size(Axis.X), true);
      Complex[] bands = new Complex[(rowCount - 1) / bandRows + 1];
      Parallel.forEach(
          bands.length,
          index -> {
            bands[index] = newRows(size.width(), bandRows);
            alongRows(block, index, bands[index]);
          });
      giveBack(block);
      spectra[which] = bands;
    }
    return spectra[which];
  }

  /** Dividing by the number of points undoes what the transforms multiply by. */
  private void placeWeights(Complex block, int z, boolean asSizes) {
    double points = (double) size.voxels();
    for (int y = 0; y < size.height(); y++) {
      double[] row = block.real[z * size.height() + y];
      Arrays.fill(row, 0);
      Arrays.fill(block.imaginary[z * size.height() + y], 0);
      if (y < mask.size(Axis.Y) && z < mask.size(Axis.Z)) {
        for (int x = 0; x < mask.size(Axis.X); x++) {
          row[x] = (asSizes ? Math.abs(mask.weight(x, y, z)) : mask.weight(x, y, z)) / points;
        }
      }
    }
  }

  private void acrossRows(Complex block, int columns, boolean forwards) {
    int strips = Math.max(1, columns / STRIP);
    for (Axis axis : size.depth() == 1 ? new Axis[] {Axis.Y} : new Axis[] {Axis.Y, Axis.Z}) {
      RowTransform transform = axis == Axis.Y ? alongY : alongZ;
      int stride = axis == Axis.Y ? 1 : size.height();
      Parallel.forEach(
          rowCount / size.size(axis) * strips,
          index -> {
            job.checkCancelled();
            int first = index / strips * (axis == Axis.Y ? size.height() : 1);
            int from = columns * (index % strips) / strips;
            int to = columns * (index % strips + 1) / strips;
            if (forwards) {
              transform.forwards(block.real, block.imaginary, first, stride, from, to);
            } else {
              transform.backwards(block.real, block.imaginary, first, stride, from, to);
            }
          });
    }
  }

  /** Turns a band of rows into columns, transforms those, and returns how many they are. */
  private int alongRows(Complex block, int index, Complex band) {
    job.checkCancelled();
    int rows = Math.min(bandRows, rowCount - index * bandRows);
    for (int row = 0; row < rows; row += TURNED_ROWS) {
      toColumns(block.real, index * bandRows + row, band.real, row);
      toColumns(block.imaginary, index * bandRows + row, band.imaginary, row);
    }
    alongX.forwards(band.real, band.imaginary, 0, 1, 0, rows);
    return rows;
  }

  private static void toColumns(double[][] rows, int first, double[][] columns, int at) {
    double[] a = rows[first];
    double[] b = rows[first + 1];
    double[] c = rows[first + 2];
    double[] d = rows[first + 3];
    double[] e = rows[first + 4];
    double[] f = rows[first + 5];
    double[] g = rows[first + 6];
    double[] h = rows[first + 7];
    for (int x = 0; x < columns.length; x++) {
      double[] column = columns[x];
      column[at] = a[x];
      column[at + 1] = b[x];
      column[at + 2] = c[x];
      column[at + 3] = d[x];
      column[at + 4] = e[x];
      column[at + 5] = f[x];
      column[at + 6] = g[x];
      column[at + 7] = h[x];
    }
  }

  private static void toRows(double[][] columns, int at, double[][] rows, int first, int count) {
    double[] a = rows[first];
    double[] b = rows[first + 1];
    double[] c = rows[first + 2];
    double[] d = rows[first + 3];
    double[] e = rows[first + 4];
    double[] f = rows[first + 5];
    double[] g = rows[first + 6];
    double[] h = rows[first + 7];
    for (int x = 0; x < count; x++) {
      double[] column = columns[x];
      a[x] = column[at];
      b[x] = column[at + 1];
      c[x] = column[at + 2];
      d[x] = column[at + 3];
      e[x] = column[at + 4];
      f[x] = column[at + 5];
      g[x] = column[at + 6];
      h[x] = column[at + 7];
    }
  }

  /** By the conjugate, which makes it a correlation. */
  private static void multiply(double[] re, double[] im, double[] byRe, double[] byIm, int count) {
    for (int i = 0; i < count; i++) {
      double x = re[i];
      double y = im[i];
      double p = byRe[i];
      double q = byIm[i];
      re[i] = x * p + y * q;
      im[i] = y * p - x * q;
    }
  }
}
