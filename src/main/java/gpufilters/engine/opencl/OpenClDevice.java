package gpufilters.engine.opencl;

import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A device and its session, which starts at the first tile and again after a failure. */
public final class OpenClDevice implements AutoCloseable {
  private static final long LARGEST_DEFAULT_BUDGET = 8L << 30;

  private final DeviceInfo info;
  private final DeviceLimits limits;
  private volatile Session session;

  public OpenClDevice(DeviceInfo info) {
    this(info, info.limits());
  }

  OpenClDevice(DeviceInfo info, DeviceLimits limits) {
    this.info = info;
    this.limits = limits;
  }

  public DeviceInfo info() {
    return info;
  }

  /** Leaves room for the display and for other programs. */
  public long defaultBudget() {
    return Math.min(info.memory() / (info.sharesHostMemory() ? 4 : 2), LARGEST_DEFAULT_BUDGET);
  }

  /** An engine that trusts all kernels. Engines are cheap, and share their device's session. */
  public Engine engine(long memoryBudget) {
    return engine(memoryBudget, family -> {});
  }

  /** An engine whose gate sees the families of each launch first, and throws to stop the tile. */
  public Engine engine(long memoryBudget, Consumer<Family> gate) {
    return new OpenClEngine(this, memoryBudget, true, gate);
  }

  /** An engine that hands a tile over, before any call to the driver, if it lacks a program. */
  public Engine warmEngine(long memoryBudget, Consumer<Family> gate) {
    return new OpenClEngine(this, memoryBudget, false, gate);
  }

  /** Starts the session, if there is none. */
  public void open() {
    inSession(entered -> {});
  }

  /** Steps that take each program of a tile through the gate, and bring it into memory. */
  public List<Runnable> builds(Job job, Region tile, long memoryBudget, Consumer<Family> gate) {
    List<Runnable> steps = new ArrayList<>();
    new OpenClEngine(this, memoryBudget, true, gate)
        .size(job, tile)
        .forEachLaunch(
            (launch, work) -> {
              steps.add(() -> Family.admit(launch, work, gate));
              steps.add(() -> inSession(entered -> entered.programs().prepare(launch.program())));
            });
    return steps;
  }

  /** Takes no lock of this device, which another thread may hold while it starts the session. */
  boolean has(Program program) {
    Session current = session;
    return current != null && current.programs().has(program);
  }

  /** The device memory that is held for tiles, running or not. */
  public synchronized long allocatedBytes() {
    return session == null ? 0 : session.buffers().allocated();
  }

  DeviceLimits limits() {
    return limits;
  }

  void inSession(Consumer<Session> work) {
    Session entered = enter();
    boolean broken = false;
    SignalHandlers.enterDriver();
    try {
      work.accept(entered);
    } catch (DeviceException e) {
      broken = !e.leavesContextUsable();
      entered.buffers().shrinkTo(0);
      throw e;
    } finally {
      entered.leave(broken);
      SignalHandlers.leaveDriver();
    }
  }

  private synchronized Session enter() {
    if (session == null || !session.enter()) {
      session = new Session(info, limits);
      session.enter();
    }
    return session;
  }

  /** Releases everything once running tiles have ended. A later tile starts afresh. */
  @Override
  public synchronized void close() {
    if (session != null && session.enter()) {
      session.leave(true);
    }
    session = null;
  }
}
