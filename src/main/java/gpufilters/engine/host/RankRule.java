package gpufilters.engine.host;

import gpufilters.Shape;
import gpufilters.graph.Selection;
import java.util.function.IntUnaryOperator;

/** What a {@link Selection} makes of a window in which some pixels do not count. */
final class RankRule {
  /** Keys from this one up do not count. */
  final int firstSkipped;

  /** The sorted position that is wanted where every pixel counts. */
  final int fullRank;

  private final Selection selection;
  private final boolean ellipsoid;

  RankRule(Selection selection) {
    this.selection = selection;
    ellipsoid = selection.window().shape() == Shape.ELLIPSOID;
    firstSkipped = ellipsoid ? SortKeys.ABSENT : SortKeys.NAN;
    fullRank = (int) selection.rank(selection.window().count());
  }

  boolean skipsNan() {
    return !ellipsoid && !selection.type().isInteger();
  }

  /** The result's key, from the centre's and the keys that count, by sorted position. */
  int pick(int centre, int count, IntUnaryOperator keyAt) {
    if (centre >= firstSkipped) {
      return centre;
    }
    int rank = (int) selection.rank(count);
    int upper = keyAt.applyAsInt(rank);
    if (count % 2 == 1 || !selection.isMedian()) {
      return upper;
    }
    int lower = keyAt.applyAsInt(rank - 1);
    if (!ellipsoid) {
      return Math.max(lower, Math.min(centre, upper));
    }
    return selection.type().isInteger()
        ? (lower + upper + 1) / 2
        : SortKeys.ofFloat(0.5f * (SortKeys.toFloat(lower) + SortKeys.toFloat(upper)));
  }
}
