package gpufilters.engine.opencl;

import gpufilters.graph.Mask;
import gpufilters.image.Axis;
import gpufilters.image.Region;

/**
 * A target cut into blocks for the number-theoretic transform. A block and its halo lie row after
 * row in one line, so it may have any shape. No pixel depends on the cut.
 */
final class LineCut {
  /** The levels that a group takes in local memory. */
  static final int NEAR_LEVELS = 12;

  /** A pass over memory costs as much as this many levels. */
  private static final int PASS_COST = 4;

  /** A block's row costs as much as this many more pixels, since memory comes in long pieces. */
  private static final double ROW_COST = 8;

  /** A line has two to this power of residues. */
  final int levels;

  /** The outputs of one block. */
  final Region step;

  private final Mask mask;
  private final Region target;
  private final int farLevels;
  private final double cost;

  private LineCut(Mask mask, Region target, int farLevels, int levels, Region step) {
    this.mask = mask;
    this.target = target;
    this.farLevels = farLevels;
    this.levels = levels;
    this.step = step;
    cost = cost(levels, blocks(), step.width());
  }

  /** Lines are longer than asked only if a block's outputs would be few beside its halo. */
  static LineCut cheapest(Mask mask, Region target, int farLevels, long longest) {
    Region least = mask.bounds();
    for (Axis axis : Axis.SPACE) {
      least = least.withSize(axis, Math.min(target.size(axis), mask.size(axis) / 4 + 1));
    }
    int levels = NEAR_LEVELS;
    while (1L << levels < span(mask, least).voxels()) {
      levels++;
    }
    LineCut best = new LineCut(mask, target, farLevels, levels, least);
    do {
      best = best.orAnyOf(levels++);
    } while (levels <= Primes.MOST_LEVELS && 1L << levels <= longest && best.blocks() > 1);
    return best;
  }

  /** Tries a ladder of widths and heights. The last axis takes the room that is left. */
  private LineCut orAnyOf(int otherLevels) {
    LineCut best = this;
    for (int across = 1; across <= target.width(); across += across / 8 + 1) {
      int width = WorkGroups.ceilDiv(target.width(), across);
      int rows = (1 << otherLevels) / (width + mask.size(Axis.X) - 1);
      int tallest = rows / mask.size(Axis.Z) - mask.size(Axis.Y) + 1;
      int down = tallest < 1 ? Integer.MAX_VALUE : WorkGroups.ceilDiv(target.height(), tallest);
      for (; down <= target.height(); down += down / 8 + 1) {
        int height = WorkGroups.ceilDiv(target.height(), down);
        int deepest = rows / (height + mask.size(Axis.Y) - 1) - mask.size(Axis.Z) + 1;
        int deep = WorkGroups.ceilDiv(target.depth(), deepest);
        if (cost(otherLevels, (long) across * down * deep, width) < best.cost) {
          Region size = Region.ofSize(width, height, WorkGroups.ceilDiv(target.depth(), deep));
          best = new LineCut(mask, target, farLevels, otherLevels, size);
        }
        if (deep == 1) {
          break;
        }
      }
    }
    return best;
  }

  /** The mask is transformed too, but only one way. */
  private double cost(int lineLevels, long blocks, int width) {
    double passes = 2 * (1 + ROW_COST / width) + farPasses(lineLevels);
    return (blocks + 0.5) * (1 << lineLevels) * (lineLevels + PASS_COST * passes);
  }

  private int farPasses(int lineLevels) {
    return WorkGroups.ceilDiv(lineLevels - NEAR_LEVELS, farLevels);
  }

  private static Region span(Mask mask, Region outputs) {
    Region span = outputs;
    for (Axis axis : Axis.SPACE) {
      span = span.withSize(axis, outputs.size(axis) + mask.size(axis) - 1);
    }
    return span;
  }

  long blocks() {
    return (long) target.cellCount(step, Axis.X)
        * target.cellCount(step, Axis.Y)
        * target.cellCount(step, Axis.Z);
  }

  int farPasses() {
    return farPasses(levels);
  }

  /** The levels that are left after so many far passes. */
  int levelsAfter(int passes) {
    return levels - (levels - NEAR_LEVELS) * passes / farPasses();
  }

  /** What modular.cl reads, for a batch that starts with this block. */
  Slots<Slot> slots(int primes, int firstBlock) {
    Region span = span(mask, step);
    return new Slots<>(Slot.class)
        .put(Slot.CUT_LEVELS, levels)
        .put(Slot.CUT_PRIMES, primes)
        .put(Slot.CUT_FIRST_BLOCK, firstBlock)
        .put(Slot.CUT_ACROSS, target.cellCount(step, Axis.X))
        .put(Slot.CUT_DOWN, target.cellCount(step, Axis.Y))
        .put(Slot.CUT_STEP_X, step.width())
        .put(Slot.CUT_STEP_Y, step.height())
        .put(Slot.CUT_STEP_Z, step.depth())
        .put(Slot.CUT_WIDTH, span.width())
        .put(Slot.CUT_HEIGHT, span.height());
  }

  enum Slot {
    CUT_LEVELS,
    CUT_PRIMES,
    CUT_FIRST_BLOCK,
    CUT_ACROSS,
    CUT_DOWN,
    CUT_STEP_X,
    CUT_STEP_Y,
    CUT_STEP_Z,
    CUT_WIDTH,
    CUT_HEIGHT
  }
}
