package gpufilters.engine.opencl;

import gpufilters.FilterException;
import org.jocl.CL;

/** An OpenCL call failed. */
public final class DeviceException extends FilterException {
  private static final long serialVersionUID = 1L;

  private final int code;

  DeviceException(String call, int code, String details) {
    super(call + " failed with " + CL.stringFor_errorCode(code) + details);
    this.code = code;
  }

  /** Whether smaller tiles may succeed. Some drivers report a full card as out of resources. */
  public boolean mayBeOutOfMemory() {
    return leavesContextUsable() || code == CL.CL_OUT_OF_RESOURCES;
  }

  boolean leavesContextUsable() {
    return code == CL.CL_MEM_OBJECT_ALLOCATION_FAILURE
        || code == CL.CL_OUT_OF_HOST_MEMORY
        || code == CL.CL_INVALID_BUFFER_SIZE;
  }

  int code() {
    return code;
  }
}
