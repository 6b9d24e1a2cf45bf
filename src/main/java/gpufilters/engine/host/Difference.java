package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.image.Region;
import java.util.function.Consumer;

/** (first - weight * second) / divisor in float, which is exact for a difference of levels. */
final class Difference extends HostStep {
  private final HostBlock first;
  private final HostBlock second;
  private final float weight;
  private final float divisor;

  Difference(HostBlock first, HostBlock second, float weight, float divisor, HostBlock output) {
    super(output, output.region, first, second);
    this.first = first;
    this.second = second;
    this.weight = weight;
    this.divisor = divisor;
  }

  @Override
  Region patch() {
    return flatPatch(ROW_LENGTH, 1);
  }

  @Override
  long scratchBytes() {
    return 2L * Float.BYTES * patch().width();
  }

  @Override
  double cost() {
    return 3;
  }

  @Override
  Consumer<Region> worker(Job job) {
    float[] result = new float[patch().width()];
    float[] taken = new float[result.length];
    return patch ->
        forEachRow(
            job,
            patch,
            (y, z) -> {
              first.read(first.index(patch.x(), y, z), result, 0, patch.width());
              second.read(second.index(patch.x(), y, z), taken, 0, patch.width());
              subtract(result, taken, weight, divisor, patch.width());
              output.write(result, 0.5f, output.index(patch.x(), y, z), patch.width());
            });
  }

  private static void subtract(float[] row, float[] taken, float weight, float divisor, int count) {
    for (int i = 0; i < count; i++) {
      row[i] = (row[i] - weight * taken[i]) / divisor;
    }
  }
}
