package gpufilters.engine.host;

import gpufilters.Border;
import gpufilters.graph.Outside;
import gpufilters.image.Axis;
import java.util.Arrays;

/** Reads a range of columns from any row, extended by the border, so no filter loop has edges. */
final class RowReader {
  private final HostBlock block;
  private final Outside outside;
  private final int fillKey;
  private final int count;
  private final int first;

  /** The columns that the block holds side by side start here, counted from the first. */
  private final int runStart;

  private final int runLength;

  /** For the columns before and after that run, their places in a row of the block. */
  private final int[] margins;

  RowReader(HostBlock block, Outside outside, int x, int count) {
    this.block = block;
    this.outside = outside;
    this.count = count;
    first = x - block.region.x();
    fillKey =
        outside.border() == Border.IGNORE
            ? SortKeys.ABSENT
            : SortKeys.of(outside.value(), block.type);
    runStart = Math.min(Math.max(-first, 0), count);
    runLength = Math.max(0, Math.min(block.region.width() - first, count) - runStart);
    margins = new int[count - runLength];
    for (int i = 0; i < margins.length; i++) {
      margins[i] = outside.locate(x + marginColumn(i), Axis.X, block.region);
    }
  }

  int count() {
    return count;
  }

  private int marginColumn(int margin) {
    return margin < runStart ? margin : margin + runLength;
  }

  private int rowStart(int y, int z) {
    int row = outside.locate(y, Axis.Y, block.region);
    int plane = outside.locate(z, Axis.Z, block.region);
    return row == Outside.NOWHERE || plane == Outside.NOWHERE
        ? Outside.NOWHERE
        : (plane * block.region.height() + row) * block.region.width();
  }

  /** Pixels that the border leaves out read as 0. */
  void read(int y, int z, float[] row) {
    int start = rowStart(y, z);
    if (start == Outside.NOWHERE) {
      Arrays.fill(row, 0, count, outside.value());
      return;
    }
    block.read(start + first + runStart, row, runStart, runLength);
    for (int i = 0; i < margins.length; i++) {
      row[marginColumn(i)] =
          margins[i] == Outside.NOWHERE ? outside.value() : block.value(start + margins[i]);
    }
  }

  /** The same in double, by way of a row of floats. */
  void read(int y, int z, float[] spare, double[] row) {
    read(y, z, spare);
    for (int i = 0; i < count; i++) {
      row[i] = spare[i];
    }
  }

  void readKeys(int y, int z, int[] keys, int at) {
    int start = rowStart(y, z);
    if (start == Outside.NOWHERE) {
      Arrays.fill(keys, at, at + count, fillKey);
      return;
    }
    block.readKeys(start + first + runStart, keys, at + runStart, runLength);
    for (int i = 0; i < margins.length; i++) {
      keys[at + marginColumn(i)] =
          margins[i] == Outside.NOWHERE
              ? fillKey
              : SortKeys.of(block.value(start + margins[i]), block.type);
    }
  }
}
