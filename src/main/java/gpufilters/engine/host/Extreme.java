package gpufilters.engine.host;

import gpufilters.Border;
import gpufilters.Shape;
import gpufilters.graph.Outside;
import gpufilters.graph.Reduction;
import gpufilters.image.Axis;
import java.util.Arrays;

/** The least of a window's {@link SortKeys}. For a maximum the keys are inverted on the way. */
final class Extreme implements Reducer<int[]> {
  private final HostBlock input;
  private final HostBlock output;
  private final Outside outside;
  private final boolean inverts;

  /** ImageJ's 2D filters start from the largest finite float, which so caps the result. */
  private final int cap;

  /** Null unless a NaN in the window's first voxel makes the result NaN, as in ImageJ's 3D. */
  private final Edge lines;

  private boolean sawNan;

  Extreme(HostBlock input, Reduction reduction, HostBlock output) {
    this.input = input;
    this.output = output;
    outside = reduction.outside();
    inverts = reduction.kind() == Reduction.Kind.MAXIMUM;
    boolean ellipsoid = reduction.window().shape() == Shape.ELLIPSOID;
    cap = ellipsoid ? SortKeys.ABSENT : SortKeys.ofFloat(Float.MAX_VALUE);
    lines = ellipsoid && !input.type.isInteger() ? new Edge(reduction.window(), Axis.X) : null;
  }

  @Override
  public int[] newRow(int length) {
    int[] row = Scratch.ints(length);
    Arrays.fill(row, SortKeys.ABSENT);
    return row;
  }

  @Override
  public void load(RowReader reader, int y, int z, int[] row) {
    reader.readKeys(y, z, row, 0);
    for (int i = 0; lines != null && !sawNan && i < reader.count(); i++) {
      sawNan = row[i] == SortKeys.NAN;
    }
    if (inverts) {
      KeyRows.invertPresent(row, reader.count());
    }
  }

  @Override
  public void join(int[] result, int[] first, int[] second, int count) {
    KeyRows.FASTEST.least(result, first, second, count);
  }

  @Override
  public void joinBoth(int[] total, int[] first, int[] second, int count) {
    KeyRows.FASTEST.least(total, total, first, count);
    KeyRows.FASTEST.least(total, total, second, count);
  }

  @Override
  public void store(int[] totals, int x, int y, int z, int count) {
    KeyRows.capAndInvert(totals, cap, inverts ? -1 : 0, count);
    for (int i = 0; sawNan && i < count; i++) {
      if (Float.isNaN(firstVoxel(x + i, y, z))) {
        totals[i] = SortKeys.NAN;
      }
    }
    output.writeKeys(totals, 0, output.index(x, y, z), count);
  }

  private float firstVoxel(int x, int y, int z) {
    boolean clipped = outside.border() == Border.IGNORE;
    for (int i = 0; ; i++) {
      int start = x - lines.dx[i];
      int column = outside.locate(clipped ? Math.max(start, 0) : start, Axis.X, input.region);
      int row = outside.locate(y + lines.dy[i], Axis.Y, input.region);
      int plane = outside.locate(z + lines.dz[i], Axis.Z, input.region);
      if (column != Outside.NOWHERE && row != Outside.NOWHERE && plane != Outside.NOWHERE) {
        return input.value((plane * input.region.height() + row) * input.region.width() + column);
      }
      if (!clipped) {
        return outside.value();
      }
    }
  }
}
