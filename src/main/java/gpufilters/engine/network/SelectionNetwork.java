package gpufilters.engine.network;

import gpufilters.graph.Footprint;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds the value of one rank in each of some neighbouring windows, by minima and maxima alone. */
public final class SelectionNetwork {
  private final Footprint window;
  private final Region outputs;
  private final Wiring wiring;

  private SelectionNetwork(Footprint window, Region outputs, Wiring wiring) {
    this.window = window;
    this.outputs = outputs;
    this.wiring = wiring;
  }

  /**
   * Tells the wiring every step, among them repeated and unused ones.
   *
   * @param outputs starts at the origin, with sides that are powers of two
   */
  public static void wire(Footprint window, Region outputs, int rank, Wiring wiring) {
    new SelectionNetwork(window, outputs, wiring).select(outputs, null, new int[0], rank);
  }

  /**
   * Merges in the pixels that all windows of a group of outputs share, drops those that can no
   * longer have the rank, and goes on with each half of the group.
   *
   * @param parent the larger group whose shared pixels are already in, or null
   * @param candidates in sorted order
   * @param rank counts from the lowest candidate
   */
  private void select(Region group, Region parent, int[] candidates, int rank) {
    int[] fresh = loadShared(group, parent);
    int[] merged = merge(candidates, sort(fresh));
    int seen = loadShared(group, null).length;
    int lowest = Math.max(0, rank - ((int) window.count() - seen));
    int[] kept = Arrays.copyOfRange(merged, lowest, Math.min(rank + 1, merged.length));
    if (group.voxels() == 1) {
      wiring.setResult((int) outputs.offset(group), kept[0]);
      return;
    }
    Axis longest = Axis.X;
    for (Axis axis : Axis.SPACE) {
      longest = group.size(axis) >= group.size(longest) ? axis : longest;
    }
    int half = group.size(longest) / 2;
    select(group.with(longest, group.start(longest), half), group, kept, rank - lowest);
    select(group.with(longest, group.start(longest) + half, half), group, kept, rank - lowest);
  }

  /** Loads, row by row, the pixels that a group's windows all share and its parent's do not. */
  private int[] loadShared(Region group, Region parent) {
    IntStream.Builder pixels = IntStream.builder();
    for (int z = group.z(); z < group.z() + window.span(Axis.Z); z++) {
      for (int y = group.y(); y < group.y() + window.span(Axis.Y); y++) {
        for (int x = group.x(); x < group.x() + window.span(Axis.X); x++) {
          if (isShared(group, x, y, z) && (parent == null || !isShared(parent, x, y, z))) {
            pixels.add(wiring.load(x, y, z));
          }
        }
      }
    }
    return pixels.build().toArray();
  }

  /** Windows shrink away from their centre, so the farthest output decides. */
  private boolean isShared(Region group, int x, int y, int z) {
    return window.contains(
        farthest(group, Axis.X, x), farthest(group, Axis.Y, y), farthest(group, Axis.Z, z));
  }

  private int farthest(Region group, Axis axis, int inHalo) {
    int position = inHalo - window.radius(axis);
    return Math.max(position - group.start(axis), group.end(axis) - 1 - position);
  }

  private int[] sort(int[] values) {
    int half = values.length / 2;
    if (half == 0) {
      return values;
    }
    return merge(
        sort(Arrays.copyOfRange(values, 0, half)),
        sort(Arrays.copyOfRange(values, half, values.length)));
  }

  /** Batcher's odd-even merge, for lists of any lengths. */
  private int[] merge(int[] a, int[] b) {
    if (a.length == 0 || b.length == 0) {
      return a.length == 0 ? b : a;
    }
    if (a.length == 1 && b.length == 1) {
      return new int[] {wiring.low(a[0], b[0]), wiring.high(a[0], b[0])};
    }
    int[] evens = merge(everyOther(a, 0), everyOther(b, 0));
    int[] odds = merge(everyOther(a, 1), everyOther(b, 1));
    IntStream.Builder merged = IntStream.builder().add(evens[0]);
    for (int i = 0; i < Math.max(odds.length, evens.length - 1); i++) {
      if (i < odds.length && i + 1 < evens.length) {
        merged.add(wiring.low(odds[i], evens[i + 1]));
        merged.add(wiring.high(odds[i], evens[i + 1]));
      } else {
        merged.add(i < odds.length ? odds[i] : evens[i + 1]);
      }
    }
    return merged.build().toArray();
  }

  private static int[] everyOther(int[] values, int first) {
    return IntStream.range(0, (values.length - first + 1) / 2)
        .map(i -> values[first + 2 * i])
        .toArray();
  }
}
