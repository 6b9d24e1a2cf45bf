package gpufilters.engine.opencl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;

/**
 * A context with all that is reused between calls. After a failure it is retired as a whole, since
 * a driver may refuse every later call in it, and is released when its last tile has ended.
 */
final class Session {
  private static final int KEPT_PROGRAMS = 96;
  private static final int MOST_KERNELS_NOTED = 1000;

  private final DeviceInfo device;
  private final cl_context context;
  private final cl_command_queue mappingQueue;
  private final Programs programs;
  private final BufferPool buffers;
  private final Staging staging;
  private final Pace pace;
  private final Deque<Lane> idleLanes = new ArrayDeque<>();
  private final Set<String> kernelsRun = ConcurrentHashMap.newKeySet();
  private int users;
  private boolean retired;

  Session(DeviceInfo device, DeviceLimits limits) {
    this.device = device;
    cl_context_properties properties = new cl_context_properties();
    properties.addProperty(CL.CL_CONTEXT_PLATFORM, device.platform());
    cl_device_id[] devices = {device.id()};
    context =
        Driver.create(
            "clCreateContext",
            code -> CL.clCreateContext(properties, 1, devices, null, null, code));
    try {
      mappingQueue = createQueue(0);
    } catch (DeviceException e) {
      Driver.release(() -> CL.clReleaseContext(context));
      throw e;
    }
    programs = new Programs(context, device, limits, KEPT_PROGRAMS);
    buffers = new BufferPool(context, limits);
    staging = new Staging(context, mappingQueue, Tuning.LANES, Tuning.stagingBytes(limits));
    pace = new Pace(device);
  }

  /** The function that replaces this one needs OpenCL 2.0. */
  @SuppressWarnings("deprecation")
  cl_command_queue createQueue(long properties) {
    return Driver.create(
        "clCreateCommandQueue",
        code -> CL.clCreateCommandQueue(context, device.id(), properties, code));
  }

  DeviceInfo device() {
    return device;
  }

  cl_context context() {
    return context;
  }

  Programs programs() {
    return programs;
  }

  BufferPool buffers() {
    return buffers;
  }

  Staging staging() {
    return staging;
  }

  Pace pace() {
    return pace;
  }

  /** Whether a kernel of a program has run to its end in this context. */
  boolean hasRun(String kernel) {
    return kernelsRun.contains(kernel);
  }

  void noteRun(String kernel) {
    if (kernelsRun.size() > MOST_KERNELS_NOTED) {
      kernelsRun.clear();
    }
    kernelsRun.add(kernel);
  }

  /** Keeps the session alive until {@link #leave}, unless it is retired. */
  synchronized boolean enter() {
    if (!retired) {
      users++;
    }
    return !retired;
  }

  Lane takeLane() {
    synchronized (this) {
      if (!idleLanes.isEmpty()) {
        return idleLanes.pop();
      }
    }
    return new Lane(this, createQueue(0));
  }

  synchronized void giveBack(Lane lane) {
    idleLanes.push(lane);
    if (idleLanes.size() > Tuning.LANES) {
      idleLanes.removeLast().close();
    }
  }

  synchronized void leave(boolean retire) {
    retired |= retire;
    if (--users == 0 && retired) {
      idleLanes.forEach(Lane::close);
      idleLanes.clear();
      staging.close();
      buffers.close();
      programs.close();
      Driver.release(() -> CL.clReleaseCommandQueue(mappingQueue));
      Driver.release(() -> CL.clReleaseContext(context));
    }
  }
}
