package gpufilters.engine.opencl;

import gpufilters.engine.Job;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jocl.cl_mem;

/** The launches that a device with some limits would get. It needs no driver. */
final class DryRun extends Workspace {
  private final List<Launch> launches = new ArrayList<>();

  private final Map<Family, List<Launch>> byFamily = new EnumMap<>(Family.class);

  private DryRun(DeviceLimits limits) {
    super(limits, limits.largestBuffer());
  }

  static List<Launch> of(Job job, Region tile, DeviceLimits limits) {
    return run(job, tile, limits).launches;
  }

  /** Those that rely on a family. */
  static List<Launch> of(Job job, Region tile, DeviceLimits limits, Family family) {
    return run(job, tile, limits).byFamily.getOrDefault(family, List.of());
  }

  private static DryRun run(Job job, Region tile, DeviceLimits limits) {
    DryRun run = new DryRun(limits);
    Steps.run(run, job, tile, (input, block) -> {});
    return run;
  }

  @Override
  cl_mem allocate(long bytes) {
    return null;
  }

  @Override
  void launch(double work, Supplier<Launch> launch) {
    Launch made = launch.get();
    launches.add(made);
    Family.admit(
        made, work, family -> byFamily.computeIfAbsent(family, key -> new ArrayList<>()).add(made));
  }
}
