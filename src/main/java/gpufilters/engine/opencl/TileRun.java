package gpufilters.engine.opencl;

import gpufilters.engine.Job;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jocl.cl_mem;

/** One tile's stay on the device, in a lane and in memory reserved for it. */
final class TileRun extends Workspace implements AutoCloseable {
  private final Session session;
  private final Lane lane;
  private final Job job;
  private final Sizing size;
  private final DoubleConsumer progress;
  private final BufferPool.Lease memory;
  private Consumer<Family> gate = family -> {};
  private double workDone;

  TileRun(Session session, Job job, long budget, Sizing size, long spare, DoubleConsumer progress) {
    super(size.limits(), budget);
    this.session = session;
    this.job = job;
    this.size = size;
    this.progress = progress;
    memory =
        session.buffers().reserve(size.bytes(), spare, budget, !job.isLazy, job::checkCancelled);
    try {
      lane = session.takeLane();
    } catch (DeviceException e) {
      memory.close();
      throw e;
    }
  }

  /** Has each launch pass a gate first. */
  TileRun through(Consumer<Family> newGate) {
    gate = newGate;
    return this;
  }

  Lane lane() {
    return lane;
  }

  @Override
  cl_mem allocate(long bytes) {
    return memory.take(bytes);
  }

  @Override
  void launch(double work, Supplier<Launch> launch) {
    Launch made = launch.get();
    Family.admit(made, work, gate);
    lane.run(
        made,
        work,
        sliceWork -> {
          job.checkCancelled();
          workDone += sliceWork;
          progress.accept(Math.min(1, workDone / size.work()));
        });
  }

  @Override
  Optional<int[]> peek(DeviceBlock block) {
    // An array would be pinned while the read waits, which holds up the garbage collector.
    ByteBuffer memory =
        ByteBuffer.allocateDirect((int) block.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    lane.read(block.buffer(), 0, block.bytes(), memory);
    int[] words = new int[memory.capacity() / Integer.BYTES];
    memory.asIntBuffer().get(words);
    return Optional.of(words);
  }

  @Override
  public void close() {
    lane.settle();
    session.giveBack(lane);
    memory.close();
  }
}
