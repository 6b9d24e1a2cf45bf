package gpufilters.cli.run;

import gpufilters.cli.image.Box;
import gpufilters.cli.image.Dimension;
import java.util.Arrays;

/**
 * What a filter reads of its input for a box of its result.
 *
 * @param halo its size on each axis is how far the filter reads to either side
 * @param wraps whether it reads on at the far edge
 */
record Reach(Box image, Box halo, boolean wraps) {
  /** The length that is read on one axis, if the input comes in whole pieces of some length. */
  long length(Box box, Dimension axis, int piece) {
    long side = image.size(axis);
    long from = (long) box.start(axis) - halo.size(axis);
    long to = (long) box.end(axis) + halo.size(axis);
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

  boolean touches(Box box, Box chunk) {
    return Arrays.stream(Dimension.values()).allMatch(axis -> touches(box, chunk, axis));
  }

  private boolean touches(Box box, Box chunk, Dimension axis) {
    for (long turn = wraps ? -1 : 0; turn <= (wraps ? 1 : 0); turn++) {
      long shift = turn * image.size(axis);
      if (chunk.start(axis) < box.end(axis) + shift + halo.size(axis)
          && Math.min(chunk.end(axis), image.size(axis))
              > box.start(axis) + shift - halo.size(axis)) {
        return true;
      }
    }
    return false;
  }
}
