package gpufilters.engine.opencl;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jocl.CL;

/** Makes chosen OpenCL calls fail. */
public enum Faults {
  OUT_OF_MEMORY(CL.CL_MEM_OBJECT_ALLOCATION_FAILURE),
  OUT_OF_RESOURCES(CL.CL_OUT_OF_RESOURCES),
  BUILD_FAILURE(CL.CL_BUILD_PROGRAM_FAILURE),
  LOST_DEVICE(CL.CL_INVALID_COMMAND_QUEUE);

  private final int code;

  Faults(int code) {
    this.code = code;
  }

  /** Runs the work while the calls whose names pass the test fail. */
  public <T> T during(Predicate<String> fails, Supplier<T> work) {
    Driver.injectedFault = call -> fails.test(call) ? code : CL.CL_SUCCESS;
    try {
      return work.get();
    } finally {
      Driver.injectedFault = call -> CL.CL_SUCCESS;
    }
  }

  /** Picks the first so many calls of one name. */
  public static Predicate<String> first(int count, String name) {
    AtomicInteger left = new AtomicInteger(count);
    return call -> call.equals(name) && left.getAndDecrement() > 0;
  }
}
