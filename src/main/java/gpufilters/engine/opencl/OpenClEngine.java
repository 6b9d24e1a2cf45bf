package gpufilters.engine.opencl;

import gpufilters.engine.Engine;
import gpufilters.engine.HandOver;
import gpufilters.engine.Job;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jocl.CL;

/** Filters tiles on an OpenCL device, within a memory budget. */
final class OpenClEngine implements Engine {
  /** From 1,024 work-items down to 64. */
  private static final int GROUP_SIZES = 5;

  private final OpenClDevice device;
  private final long budget;
  private final boolean compiles;
  private final Consumer<Family> gate;

  /** A small job's only tile is sized for its plan, and then at once to be run. */
  private volatile WeakReference<Sizing> lastSized = new WeakReference<>(null);

  OpenClEngine(OpenClDevice device, long budget, boolean compiles, Consumer<Family> gate) {
    this.gate = gate;
    this.compiles = compiles;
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
  public long preferredTileBytes(Job job) {
    Region image = job.graph.bounds();
    if (image.voxels() * job.input.type().bytes() <= Tuning.tileBytes(1)) {
      return Tuning.tileBytes(1);
    }
    // One voxel in the middle takes the launches that any tile does.
    Region voxel = new Region(image.width() / 2, image.height() / 2, image.depth() / 2, 1, 1, 1);
    return Tuning.tileBytes(size(job, voxel).launches());
  }

  /**
   * Tiles may wait in pinned memory for their turn, so more are under way than the budget holds.
   */
  @Override
  public long comfortableBytes() {
    return budget + Tuning.WAITING_BYTES;
  }

  @Override
  public int lanes() {
    return Tuning.LANES;
  }

  @Override
  public void filter(Job job, Region tile, DoubleConsumer progress) {
    for (int tries = 0; tries < GROUP_SIZES; tries++) {
      try {
        filterAsSized(job, tile, progress);
        return;
      } catch (GroupTooLarge e) {
        lastSized = new WeakReference<>(null);
      }
    }
    throw new DeviceException("Fitting a kernel to the device", CL.CL_INVALID_WORK_GROUP_SIZE, "");
  }

  private void filterAsSized(Job job, Region tile, DoubleConsumer progress) {
    Sizing size = size(job, tile);
    if (!compiles) {
      size.forEachLaunch(this::handOverUnlessReady);
    }
    long spare = spareFor(job, tile, size.bytes());
    device.inSession(
        session -> {
          Supplier<TileRun> start =
              () -> new TileRun(session, job, budget, size, spare, progress).through(gate);
          if (device.limits().sharesHostMemory()) {
            filterMapped(start, job, tile);
          } else {
            filterThrough(session.staging(), start, size, job, tile);
          }
        });
  }

  private void handOverUnlessReady(Launch launch, double work) {
    Family.admit(launch, work, gate);
    if (!device.has(launch.program())) {
      throw new HandOver();
    }
  }

  private void filterMapped(Supplier<TileRun> start, Job job, Region tile) {
    try (TileRun run = start.get()) {
      MappedTransfer transfer =
          new MappedTransfer(job, run.lane(), Tuning.stagingBytes(device.limits()));
      transfer.download(Steps.run(run, job, tile, transfer::upload));
    }
  }

  private static void filterThrough(
      Staging staging, Supplier<TileRun> start, Sizing size, Job job, Region tile) {
    PixelType type = job.graph.type();
    Consumer<ByteBuffer> read = size.onlyRead(staging.bytesEach());
    boolean inOnePiece = read != null && tile.voxels() * type.bytes() <= staging.bytesEach();
    Consumer<ByteBuffer> whole =
        memory -> {
          read.accept(memory);
          filterStaged(start, job, tile, memory);
          job.write(new Block(tile, type.view(memory)));
        };
    if (!inOnePiece || !staging.tryUseWhileWaiting(whole)) {
      try (TileRun run = start.get()) {
        Transfer transfer = new Transfer(job, staging, run.lane());
        transfer.download(Steps.run(run, job, tile, transfer::upload));
      }
    }
  }

  /**
   * Under a small budget, a tile at the edge reserves as much as one in the middle. They can then
   * share buffers, where they would otherwise keep releasing each other's.
   */
  private long spareFor(Job job, Region tile, long needed) {
    if (needed <= budget / (2L * lanes())) {
      return 0;
    }
    long inMiddle = bytesNeeded(job, tile.centredIn(job.graph.bounds()));
    return Math.max(0, Math.min(inMiddle, budget) - needed);
  }

  /** Holds device memory only between the host's copies, so that a small budget goes far. */
  private static void filterStaged(
      Supplier<TileRun> start, Job job, Region tile, ByteBuffer memory) {
    try (TileRun run = start.get()) {
      DeviceBlock result =
          Steps.run(
              run, job, tile, (input, in) -> run.lane().write(memory, in.buffer(), 0, in.bytes()));
      run.lane().read(result.buffer(), 0, result.bytes(), memory);
    }
  }

  OpenClDevice device() {
    return device;
  }

  Sizing size(Job job, Region tile) {
    Sizing last = lastSized.get();
    if (last != null && last.isOf(job, tile)) {
      return last;
    }
    Sizing size = new Sizing(job, tile, device.limits(), budget);
    Steps.run(
        size,
        job,
        tile,
        (input, block) ->
            size.fetch(
                block,
                memory -> job.read(input, new Block(block.region(), input.type().view(memory)))));
    lastSized = new WeakReference<>(size);
    return size;
  }
}
