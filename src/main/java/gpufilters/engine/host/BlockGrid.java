package gpufilters.engine.host;

import gpufilters.graph.Mask;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A target cut into blocks for the Fourier transform. Two neighbours share one transform, as its
 * real and its imaginary part. No pixel depends on the cut, so each tile takes the cheapest.
 */
final class BlockGrid {
  /** A block makes this many outputs along each axis, or all that the target has. */
  private static final int LEAST_STEP = 8;

  /** The products of twos and threes. */
  private static final int[] LENGTHS =
      IntStream.rangeClosed(1, 2048).filter(length -> (2048 * 729) % length == 0).toArray();

  /** Loading, multiplying and storing a point cost as much as this many levels of a transform. */
  private static final int FIXED_LEVELS = 14;

  /** What a row costs besides its points. */
  private static final int ROW_COST = 32;

  /** A point of a transform costs as much as this many weights of a direct sum. */
  private static final int WEIGHTS_A_POINT = 40;

  /** The lengths of the transforms. */
  final Region size;

  /** The outputs of one block. */
  final Region step;

  /** The axis along which two blocks form a pair. */
  final Axis pairing;

  /** So many direct sums take as long as the transform of a pair. */
  final long sumsWorthATransform;

  /** In points times levels. */
  private final double cost;

  private BlockGrid(Mask mask, Cut x, Cut y, Cut z, Axis pairing, double cost) {
    this.pairing = pairing;
    this.cost = cost;
    size = Region.ofSize(x.length, y.length, z.length);
    step = Region.ofSize(x.step, y.step, z.step);
    sumsWorthATransform = WEIGHTS_A_POINT * size.voxels() / mask.count();
  }

  /** The cheapest grid whose blocks have no more points, or else the one with the fewest. */
  static BlockGrid cheapest(Mask mask, Region target, long mostPoints) {
    List<Cut> across = cuts(mask, target, Axis.X);
    List<Cut> down = cuts(mask, target, Axis.Y);
    BlockGrid best = null;
    for (Cut z : cuts(mask, target, Axis.Z)) {
      for (Cut y : down) {
        for (Cut x : across) {
          if (best == null || (long) x.length * y.length * z.length <= mostPoints) {
            best = cheaper(best, mask, x, y, z);
          }
        }
      }
    }
    return best;
  }

  private static BlockGrid cheaper(BlockGrid best, Mask mask, Cut x, Cut y, Cut z) {
    Cut paired = x.waste < Math.min(y.waste, z.waste) ? x : y.waste <= z.waste ? y : z;
    double pairs = paired.waste * x.blocks * y.blocks * z.blocks / 2;
    double points = (x.length + ROW_COST) * ((double) y.length * z.length + ROW_COST);
    // The mask is transformed too, but only forwards, and for many tiles.
    double cost = (pairs + 0.25) * points * (x.levels + y.levels + z.levels + FIXED_LEVELS);
    return best != null && best.cost <= cost
        ? best
        : new BlockGrid(mask, x, y, z, paired.axis, cost);
  }

  /** For each number of blocks along an axis, the shortest length that gives it. */
  private static List<Cut> cuts(Mask mask, Region target, Axis axis) {
    List<Cut> cuts = new ArrayList<>();
    if (axis == Axis.Z && mask.size(axis) == 1) {
      cuts.add(new Cut(axis, 1, target.depth(), 1));
      return cuts;
    }
    for (int length : LENGTHS) {
      int step = length - mask.size(axis) + 1;
      boolean turns = axis != Axis.Y || length % BlockTransform.TURNED_ROWS == 0;
      if (turns && step >= Math.min(LEAST_STEP, target.size(axis))) {
        int blocks = (target.size(axis) - 1) / step + 1;
        if (cuts.isEmpty() || blocks < cuts.get(cuts.size() - 1).blocks) {
          cuts.add(new Cut(axis, length, blocks, (target.size(axis) - 1) / blocks + 1));
        }
      }
    }
    return cuts;
  }

  /** The outputs of two blocks. */
  Region pair() {
    return step.withSize(pairing, 2 * step.size(pairing));
  }

  /** One way to cut an axis. */
  private static final class Cut {
    final Axis axis;
    final int length;
    final int blocks;
    final int step;
    final double levels;

    /** The factor on the work if pairs lie along this axis, where an odd block stays alone. */
    final double waste;

    Cut(Axis axis, int length, int blocks, int step) {
      this.axis = axis;
      this.length = length;
      this.blocks = blocks;
      this.step = step;
      // A level of threes is the dearer for what it does.
      int twos = Integer.numberOfTrailingZeros(length);
      levels = twos + 2 * Math.log(length >> twos) / Math.log(3);
      waste = 1 + blocks % 2 / (double) blocks;
    }
  }
}
