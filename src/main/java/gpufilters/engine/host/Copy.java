package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.image.Region;
import java.util.function.Consumer;

/** Copies a region into another block of the same type. */
final class Copy extends HostStep {
  private final HostBlock input;
  private final Region from;
  private final Region to;

  Copy(HostBlock input, Region from, HostBlock output, Region to) {
    super(output, to);
    this.input = input;
    this.from = from;
    this.to = to;
  }

  @Override
  Region patch() {
    return flatPatch(LEAST_PATCH_VOXELS, 1);
  }

  @Override
  Consumer<Region> worker(Job job) {
    return patch -> forEachRow(job, patch, (y, z) -> copyRow(patch.x(), y, z, patch.width()));
  }

  private void copyRow(int x, int y, int z, int count) {
    int index = input.index(x - to.x() + from.x(), y - to.y() + from.y(), z - to.z() + from.z());
    input.copy(index, output, output.index(x, y, z), count);
  }
}
