package gpufilters.engine.host;

import gpufilters.graph.Reduction;

/**
 * A mean, minimum or maximum as an operation on rows of partial results. It only ever joins two
 * parts and never takes one away, so a NaN or a huge value affects its own windows alone.
 *
 * @param <R> the array that holds a row
 */
interface Reducer<R> {
  /** A reducer for one thread, for rows up to this length. */
  static Reducer<?> of(HostBlock input, Reduction reduction, HostBlock output, int longestRow) {
    return reduction.kind() == Reduction.Kind.MEAN
        ? new Mean(reduction, output, longestRow)
        : new Extreme(input, reduction, output);
  }

  static int bytesPerValue(Reduction reduction) {
    return reduction.kind() == Reduction.Kind.MEAN ? Double.BYTES : Integer.BYTES;
  }

  /** A row of the value that joining ignores. */
  R newRow(int length);

  void load(RowReader reader, int y, int z, R row);

  /** The result may be one of the parts. */
  void join(R result, R first, R second, int count);

  void joinBoth(R total, R first, R second, int count);

  /** Turns the totals of whole windows into output pixels. The row may be changed. */
  void store(R totals, int x, int y, int z, int count);
}
