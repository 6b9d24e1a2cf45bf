package gpufilters.engine.opencl;

import gpufilters.engine.network.SelectionNetwork;
import gpufilters.graph.Footprint;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Generates the straight-line code for a {@link Patch}. */
final class Network {
  private Network() {}

  /** Finds the value of one rank in each window, with LOW and HIGH alone. */
  static String selecting(Patch patch, int rank) {
    Expressions code = new Expressions();
    SelectionNetwork.wire(patch.window(), patch.outputs(), rank, code);
    return code.toMacro();
  }

  /** Combines each window row by row, so that outputs above one another share equal rows. */
  static String reducing(Patch patch) {
    Expressions code = new Expressions();
    Region outputs = patch.outputs();
    int index = 0;
    for (int z = 0; z < outputs.depth(); z++) {
      for (int y = 0; y < outputs.height(); y++) {
        for (int x = 0; x < outputs.width(); x++) {
          code.setResult(index++, combine(code, rows(code, patch.window(), x, y, z)));
        }
      }
    }
    return code.toMacro();
  }

  /** The value of each row of one output's window. */
  private static int[] rows(Expressions code, Footprint window, int x, int y, int z) {
    IntStream.Builder rows = IntStream.builder();
    int middle = x + window.radius(Axis.X);
    for (int k = 0; k < window.span(Axis.Z); k++) {
      for (int j = 0; j < window.span(Axis.Y); j++) {
        int half = window.halfSpan(Axis.X, 0, j - window.radius(Axis.Y), k - window.radius(Axis.Z));
        if (half >= 0) {
          int[] pixels = new int[2 * half + 1];
          for (int i = 0; i < pixels.length; i++) {
            pixels[i] = code.load(middle - half + i, y + j, z + k);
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
