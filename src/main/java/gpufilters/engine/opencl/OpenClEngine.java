package gpufilters.engine.opencl;

import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.image.Region;
import java.util.function.DoubleConsumer;

/** Filters tiles on an OpenCL device, within a memory budget. */
final class OpenClEngine implements Engine {
  private final OpenClDevice device;
  private final long budget;

  OpenClEngine(OpenClDevice device, long budget) {
    this.device = device;
    this.budget = budget;
  }

  @Override
  public String name() {
    return device.info().name();
  }

  @Override
  public long memoryBudget() {
    return budget;
  }

  @Override
  public long bytesNeeded(Job job, Region tile) {
    return size(job, tile).bytes();
  }

  @Override
  public long preferredTileBytes() {
    return Tuning.TILE_BYTES;
  }

  @Override
  public int lanes() {
    return Tuning.LANES;
  }

  @Override
  public void filter(Job job, int volume, Region tile, DoubleConsumer progress) {
    Sizing size = size(job, tile);
    device.inSession(
        session -> {
          Lane lane = session.takeLane();
          try (TileRun run = new TileRun(session, lane, job, budget, size, progress)) {
            Steps steps = new Steps(run, job.source().bounds());
            run.download(volume, job.operation().apply(steps, part -> run.upload(volume, part), tile));
          } finally {
            session.giveBack(lane);
          }
        });
  }

  OpenClDevice device() {
    return device;
  }

  Sizing size(Job job, Region tile) {
    Sizing size = new Sizing(device.limits(), budget);
    Steps steps = new Steps(size, job.source().bounds());
    job.operation().apply(steps, part -> steps.allocate(job.source().type(), part), tile);
    return size;
  }
}
