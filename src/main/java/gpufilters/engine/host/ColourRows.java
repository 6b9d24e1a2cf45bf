package gpufilters.engine.host;

import static gpufilters.graph.Brightness.COLOURS;

import gpufilters.engine.Job;
import gpufilters.graph.Brightness;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.awt.Color;
import java.util.function.Consumer;

/** Takes the {@link Brightness} of colours, or gives them a new one. Patches count RGB planes. */
final class ColourRows extends HostStep {
  private static final int TOP = 255;

  private final HostBlock colours;

  /** Null if the output is the colours' own brightness. */
  private final HostBlock brightness;

  ColourRows(HostBlock colours, HostBlock brightness, HostBlock output) {
    super(output, brightness == null ? output.region : Brightness.planesOf(output.region));
    this.colours = colours;
    this.brightness = brightness;
  }

  @Override
  long scratchBytes() {
    return (COLOURS + 1L) * Integer.BYTES * patch().width();
  }

  @Override
  double cost() {
    return brightness == null ? COLOURS : 60;
  }

  @Override
  Consumer<Region> worker(Job job) {
    int[][] rgb = Scratch.ints(COLOURS, patch().width());
    int[] light = Scratch.ints(patch().width());
    return patch -> forEachRow(job, patch, (y, z) -> convertRow(patch, y, z, rgb, light));
  }

  private void convertRow(Region patch, int y, int z, int[][] rgb, int[] light) {
    int count = patch.width();
    for (int c = 0; c < COLOURS; c++) {
      colours.readKeys(colours.index(patch.x(), y, z * COLOURS + c), rgb[c], 0, count);
    }
    if (brightness == null) {
      KeyRows.FASTEST.greatest(light, rgb[0], rgb[1], count);
      KeyRows.FASTEST.greatest(light, light, rgb[2], count);
      output.writeKeys(light, 0, output.index(patch.x(), y, z), count);
      return;
    }
    brightness.readKeys(brightness.index(patch.x(), y, z), light, 0, count);
    relight(rgb, light, count);
    int end = Math.min((z + 1) * COLOURS, output.region.end(Axis.Z));
    for (int plane = Math.max(z * COLOURS, output.region.z()); plane < end; plane++) {
      output.writeKeys(rgb[plane % COLOURS], 0, output.index(patch.x(), y, plane), count);
    }
  }

  private static void relight(int[][] rgb, int[] light, int count) {
    float[] hsb = new float[COLOURS];
    for (int i = 0; i < count; i++) {
      Color.RGBtoHSB(rgb[0][i], rgb[1][i], rgb[2][i], hsb);
      int packed = Color.HSBtoRGB(inBytes(hsb[0]), inBytes(hsb[1]), light[i] / (float) TOP);
      rgb[0][i] = (packed >> 16) & TOP;
      rgb[1][i] = (packed >> 8) & TOP;
      rgb[2][i] = packed & TOP;
    }
  }

  private static float inBytes(double share) {
    return (int) (share * TOP) / (float) TOP;
  }
}
