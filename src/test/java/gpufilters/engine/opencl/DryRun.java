package gpufilters.engine.opencl;

import gpufilters.engine.Job;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jocl.cl_mem;

/** The launches that a device with some limits would get. It needs no driver. */
final class DryRun extends Workspace {
  private final List<Launch> launches = new ArrayList<>();

  private DryRun(DeviceLimits limits) {
    super(limits, limits.largestBuffer());
  }

  static List<Launch> of(Job job, Region tile, DeviceLimits limits) {
    DryRun run = new DryRun(limits);
    Steps.run(run, job, tile, (input, block) -> {});
    return run.launches;
  }

  @Override
  cl_mem allocate(long bytes) {
    return null;
  }

  @Override
  void launch(double work, Supplier<Launch> launch) {
    launches.add(launch.get());
  }
}
