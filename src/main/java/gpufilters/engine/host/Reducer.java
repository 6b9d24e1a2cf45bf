package gpufilters.engine.host;

import gpufilters.graph.Reduction;
import gpufilters.image.Region;
import java.util.function.Consumer;

/**
 * A {@link Reduction} as an operation on rows of partial results. It only ever joins two parts and
 * never takes one away, so a NaN or a huge value affects its own windows alone.
 *
 * @param <R> the array that holds a row
 */
interface Reducer<R> {
  /** A reducer for one thread, for rows up to this length and patches up to this size. */
  static Reducer<?> of(
      HostBlock input, Reduction reduction, HostBlock output, int longestRow, Region patch) {
    switch (reduction.kind()) {
      case MEAN:
      case EXACT_MEAN:
        return new Average(reduction, output, longestRow);
      case VARIANCE:
        return new Moments(input.type, reduction, output, longestRow, patch);
      default:
        return new Extreme(input, reduction, output);
    }
  }

  /** The bytes of so many partial results, and of what a reducer keeps for a patch. */
  static long bytes(Reduction reduction, long values, Region patch) {
    switch (reduction.kind()) {
      case MEAN:
      case EXACT_MEAN:
        return values * Double.BYTES;
      case VARIANCE:
        return (values + patch.voxels()) * Double.BYTES;
      default:
        return values * Integer.BYTES;
    }
  }

  /** Fills a patch, given one pass over its windows with this reducer. */
  default Consumer<Region> passes(Consumer<Region> pass) {
    return pass;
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
