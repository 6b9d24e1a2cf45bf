package gpufilters.engine.opencl;

import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jocl.cl_mem;

/**
 * Where one tile's steps get memory and launch kernels. The same steps run twice: on a {@link
 * Sizing}, which only adds up what they ask for, and then on the device.
 */
abstract class Workspace {
  private final DeviceLimits limits;
  private final long budget;

  /** Blocks whose buffers later steps may write: a queue runs its commands in order. */
  private final List<DeviceBlock> freed = new ArrayList<>();

  Workspace(DeviceLimits limits, long budget) {
    this.limits = limits;
    this.budget = budget;
  }

  final DeviceLimits limits() {
    return limits;
  }

  /** The bytes that a step may take for scratch, where it could do with less. */
  final long scratchAllowance() {
    return Math.min(budget / 4, limits.largestBuffer());
  }

  final DeviceBlock allocate(Element element, Region region, Region image) {
    long bytes = region.voxels() * element.bytes();
    DeviceBlock spare = null;
    for (DeviceBlock block : freed) {
      if (block.bytes() >= bytes && (spare == null || block.bytes() < spare.bytes())) {
        spare = block;
      }
    }
    cl_mem buffer = freed.remove(spare) ? spare.buffer() : allocate(bytes);
    return new DeviceBlock(buffer, element, region, image);
  }

  /** Says that no later step reads this block. */
  void free(DeviceBlock block) {
    freed.add(block);
  }

  /** The words of a small block once the kernels so far have run, or nothing in a dry run. */
  Optional<int[]> peek(DeviceBlock block) {
    return Optional.empty();
  }

  /** A buffer that lasts until the tile is done. */
  abstract cl_mem allocate(long bytes);

  /**
   * Runs a kernel after those launched before.
   *
   * @param work roughly its instructions, over all work-items
   */
  abstract void launch(double work, Supplier<Launch> launch);
}
