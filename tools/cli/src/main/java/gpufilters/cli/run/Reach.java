package gpufilters.cli.run;

import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.function.ToIntFunction;

/**
 * What a filter reads of its input for a box of its result.
 *
 * @param halo for each axis, how far the filter reads to either side
 * @param wraps whether it reads on at the far edge
 */
record Reach(Region image, ToIntFunction<Axis> halo, boolean wraps) {
  /** The length that is read on one axis, if the input comes in whole pieces of some length. */
  long length(Region box, Axis axis, int piece) {
    long side = image.size(axis);
    long from = (long) box.start(axis) - halo.applyAsInt(axis);
    long to = (long) box.end(axis) + halo.applyAsInt(axis);
    long length = inWholePieces(from, to, piece, side);
    if (wraps) {
      length += inWholePieces(from + side, to + side, piece, side);
      length += inWholePieces(from - side, to - side, piece, side);
    }
    return Math.min(length, side);
  }

  private static long inWholePieces(long from, long to, int piece, long side) {
    if (to <= 0 || from >= side) {
      return 0;
    }
    return Math.min(side, (to + piece - 1) / piece * piece) - Math.max(0, from) / piece * piece;
  }

  boolean touches(Region box, Region chunk) {
    return Axis.SLOWEST_FIRST.stream().allMatch(axis -> touches(box, chunk, axis));
  }

  private boolean touches(Region box, Region chunk, Axis axis) {
    long side = image.size(axis);
    long from = (long) box.start(axis) - halo.applyAsInt(axis);
    long to = (long) box.end(axis) + halo.applyAsInt(axis);
    long end = Math.min(chunk.end(axis), side);
    boolean pastEdge = chunk.start(axis) < to - side || end > from + side;
    return (chunk.start(axis) < to && end > from) || (wraps && pastEdge);
  }
}
