package gpufilters.engine.opencl;

import gpufilters.engine.network.SelectionNetwork;
import gpufilters.graph.Footprint;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The neighbouring outputs that one work-item of patch.cl computes, and the code for them. */
final class Patch {
  private static final int ACROSS = 32;

  private final Footprint window;
  private final Region outputs;

  /** Grows along the window's longest axes, where neighbours share the most. */
  Patch(Footprint window, int count, int widest) {
    this.window = window;
    Region grown = Region.ofSize(1, 1, 1);
    while (grown.voxels() < count) {
      Axis best = Axis.Y;
      for (Axis axis : new Axis[] {Axis.Z, Axis.X}) {
        boolean allowed = window.radius(axis) > 0 && (axis != Axis.X || grown.width() < widest);
        if (allowed
            && window.span(axis) * grown.size(best) > window.span(best) * grown.size(axis)) {
          best = axis;
        }
      }
      grown = grown.with(best, 0, 2 * grown.size(best));
    }
    outputs = grown;
  }

  Program define(Program program) {
    for (Axis axis : Axis.SPACE) {
      program.define("PATCH_" + axis, outputs.size(axis));
      program.define("RADIUS_" + axis, window.radius(axis));
    }
    return program.define("PATCHES_ACROSS", ACROSS).define("WINDOW_SIZE", window.count());
  }

  Region grid(Region target, int group) {
    return WorkGroups.covering(
        target, ACROSS * outputs.width(), group / ACROSS * outputs.height(), outputs.depth());
  }

  /** Finds the value of one rank in each window, with LOW and HIGH alone. */
  String selectingCode(int rank) {
    Expressions code = new Expressions();
    SelectionNetwork.wire(window, outputs, rank, code);
    return code.toMacro();
  }

  /** Combines each window row by row, so that outputs above one another share equal rows. */
  String reducingCode() {
    Expressions code = new Expressions();
    outputs.forEachCell(
        Region.PIXEL,
        output -> code.setResult((int) outputs.offset(output), combine(code, rows(code, output))));
    return code.toMacro();
  }

  /** The value of each row of one output's window. */
  private int[] rows(Expressions code, Region output) {
    IntStream.Builder rows = IntStream.builder();
    int middle = output.x() + window.radius(Axis.X);
    for (int k = 0; k < window.span(Axis.Z); k++) {
      for (int j = 0; j < window.span(Axis.Y); j++) {
        int half = window.halfSpan(Axis.X, 0, j - window.radius(Axis.Y), k - window.radius(Axis.Z));
        if (half >= 0) {
          int[] pixels = new int[2 * half + 1];
          for (int i = 0; i < pixels.length; i++) {
            pixels[i] = code.load(middle - half + i, output.y() + j, output.z() + k);
          }
          rows.add(combine(code, pixels));
        }
      }
    }
    return rows.build().toArray();
  }

  private static int combine(Expressions code, int[] values) {
    int half = values.length / 2;
    if (half == 0) {
      return values[0];
    }
    return code.apply(
        "COMBINE",
        combine(code, Arrays.copyOfRange(values, 0, half)),
        combine(code, Arrays.copyOfRange(values, half, values.length)));
  }
}
