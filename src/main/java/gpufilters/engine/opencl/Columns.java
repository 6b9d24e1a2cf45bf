package gpufilters.engine.opencl;

import gpufilters.graph.Footprint;
import gpufilters.image.Axis;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A window as its columns along y, in order of z and then x. Each is (dx, half height, dz, 0). */
final class Columns {
  private final Footprint window;
  private final boolean swapped;

  /** The window as a block sees it that is {@link DeviceBlock#facing} the axis. */
  Columns(Footprint window, Axis facing) {
    this.window = window;
    swapped = facing == Axis.Z;
  }

  int radius(Axis axis) {
    return window.radius(!swapped || axis == Axis.X ? axis : axis == Axis.Y ? Axis.Z : Axis.Y);
  }

  /** The columns in the window's bounding box: no fewer than it has, and quick to count. */
  double estimate() {
    return (2.0 * radius(Axis.X) + 1) * (2 * radius(Axis.Z) + 1);
  }

  /** How far a row of the window reaches along x, or -1 if it is empty. */
  int halfWidth(int dy, int dz) {
    return window.halfSpan(Axis.X, 0, swapped ? dz : dy, swapped ? dy : dz);
  }

  int count() {
    int count = 0;
    for (int dz = -radius(Axis.Z); dz <= radius(Axis.Z); dz++) {
      count += 2 * halfWidth(0, dz) + 1;
    }
    return count;
  }

  List<int[]> list() {
    List<int[]> columns = new ArrayList<>();
    for (int dz = -radius(Axis.Z); dz <= radius(Axis.Z); dz++) {
      int reach = halfWidth(0, dz);
      for (int dx = -reach; dx <= reach; dx++) {
        int half = window.halfSpan(swapped ? Axis.Z : Axis.Y, dx, dz, dz);
        columns.add(new int[] {dx, half, dz, 0});
      }
    }
    return columns;
  }

  Table table() {
    return new Table(
        "columns " + this, () -> list().stream().flatMapToInt(IntStream::of).toArray());
  }

  @Override
  public String toString() {
    return window + (swapped ? " swapped" : "");
  }
}
