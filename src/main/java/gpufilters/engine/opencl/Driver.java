package gpufilters.engine.opencl;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import org.jocl.CL;
import org.jocl.CLException;

/**
 * The gate for every OpenCL call. Whether JOCL throws or returns a code is a global switch that
 * other plugins set, so both become a {@link DeviceException} here.
 */
final class Driver {
  /** Gives the error with which a call, named by its argument, fails instead of running. */
  static volatile ToIntFunction<String> injectedFault = call -> CL.CL_SUCCESS;

  private static final AtomicInteger LIVE_HANDLES = new AtomicInteger();

  private Driver() {}

  static void call(String name, IntSupplier call) {
    int code = injectedFault.applyAsInt(name);
    if (code == CL.CL_SUCCESS) {
      code = status(call);
    }
    if (code != CL.CL_SUCCESS) {
      throw new DeviceException(name, code, "");
    }
  }

  /** Makes a call that returns its result, and its code through an array. */
  static <T> T get(String name, Function<int[], T> call) {
    int[] code = {injectedFault.applyAsInt(name)};
    T result = null;
    try {
      result = code[0] == CL.CL_SUCCESS ? call.apply(code) : null;
    } catch (CLException e) {
      code[0] = e.getStatus();
    }
    if (code[0] != CL.CL_SUCCESS) {
      throw new DeviceException(name, code[0], "");
    }
    return result;
  }

  /** Gets a handle that must go to {@link #release}. */
  static <T> T create(String name, Function<int[], T> call) {
    T handle = get(name, call);
    LIVE_HANDLES.incrementAndGet();
    return handle;
  }

  static void release(IntSupplier release) {
    tidy(release);
    LIVE_HANDLES.decrementAndGet();
  }

  /** Makes a call on the way out, where a failure leaves nothing more to do. */
  static void tidy(IntSupplier call) {
    status(call);
  }

  static int liveHandles() {
    return LIVE_HANDLES.get();
  }

  private static int status(IntSupplier call) {
    try {
      return call.getAsInt();
    } catch (CLException e) {
      return e.getStatus();
    }
  }
}
