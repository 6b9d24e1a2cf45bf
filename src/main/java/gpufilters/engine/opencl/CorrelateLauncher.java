package gpufilters.engine.opencl;

import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.image.Axis;

/** Launches correlate.cl. */
final class CorrelateLauncher {
  /** A float sum of this many terms stays well within the pixel contract. */
  private static final int TALLEST_PANEL = 16;

  /** Up to this many additions in a row need no compensation. */
  private static final int LONGEST_PLAIN_SUM = 14;

  /** Fetching a column's pixels and adding its sum cost as much as this many weights. */
  private static final int COLUMN_COST = 4;

  private static final int WIDEST_PANEL = 32;
  private static final int TILE_WIDTH = 64;
  private static final int DOUBLE_FRACTION_BITS = 52;

  private final Workspace workspace;
  private final Correlation correlation;
  private final Mask mask;

  CorrelateLauncher(Workspace workspace, Correlation correlation) {
    this.workspace = workspace;
    this.correlation = correlation;
    mask = correlation.mask();
  }

  /** The time for a pixel, where one weight in float takes 1. */
  static double cost(Correlation correlation) {
    Mask mask = correlation.mask();
    int perWeight = correlation.roundsProducts() ? 4 : 1;
    return (perWeight + (double) COLUMN_COST / mask.size(Axis.Y)) * mask.count();
  }

  void run(DeviceBlock in, DeviceBlock out) {
    workspace.launch((40 + 2 * cost(correlation)) * out.region().voxels(), () -> launch(in, out));
  }

  private Launch launch(DeviceBlock in, DeviceBlock out) {
    int width = mask.size(Axis.X);
    int height = mask.size(Axis.Y);
    int depth = mask.size(Axis.Z);
    int panelWidth = WorkGroups.ceilDiv(width, WorkGroups.ceilDiv(width, WIDEST_PANEL));
    int panelHeight = WorkGroups.ceilDiv(height, WorkGroups.ceilDiv(height, TALLEST_PANEL));
    int group = workspace.limits().group(Tuning.CORRELATE_GROUP);
    int run = Tuning.correlateRun(mask, correlation.roundsProducts(), workspace.limits());
    int tileHeight = group / TILE_WIDTH * run;
    boolean inIntegers = correlation.isExact() && !correlation.roundsProducts();
    Program program =
        new Program(group, in, out, "local_tile.cl", "correlate.cl")
            .symbol(
                "ARITHMETIC",
                inIntegers ? "INTEGERS" : correlation.isExact() ? "ROUNDED_PRODUCTS" : "FLOATS")
            .define("COMPENSATED", height + width * depth > LONGEST_PLAIN_SUM)
            .define("PANEL_WIDTH", panelWidth)
            .define("PANEL_HEIGHT", panelHeight)
            .define("LAST_PANEL_HEIGHT", (height - 1) % panelHeight + 1)
            .define("TILE_WIDTH", TILE_WIDTH)
            .define("RUN", run)
            .symbol("SAMPLE", inIntegers ? "int" : "float")
            .define("LOAD_WIDTH", TILE_WIDTH + panelWidth - 1)
            .define("LOAD_HEIGHT", tileHeight + panelHeight - 1);
    // The scale as 64 digits, the highest of them set, times a power of two.
    double scale = Math.abs(correlation.scale());
    long digits = Double.doubleToLongBits(scale) << (63 - DOUBLE_FRACTION_BITS) | Long.MIN_VALUE;
    return new Launch(
            program, "correlate", WorkGroups.covering(out.region(), TILE_WIDTH, tileHeight, 1))
        .between(in, out)
        .with("weights", weights(inIntegers))
        .with("maskSize", width, height, depth)
        .with("scaleDigits", digits)
        .with("scaleExponent", Math.getExponent(scale) - 63);
  }

  /** Whole weights take only the scale's sign, since the kernel applies the rest exactly. */
  private Table weights(boolean asIntegers) {
    double factor = correlation.isExact() ? Math.signum(correlation.scale()) : correlation.scale();
    int[] words = new int[mask.count()];
    int next = 0;
    for (int z = 0; z < mask.size(Axis.Z); z++) {
      for (int x = 0; x < mask.size(Axis.X); x++) {
        for (int y = 0; y < mask.size(Axis.Y); y++) {
          float weight = (float) (mask.weight(x, y, z) * factor);
          words[next++] = asIntegers ? (int) weight : Float.floatToRawIntBits(weight);
        }
      }
    }
    return new Table(words);
  }
}
