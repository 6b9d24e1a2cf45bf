package gpufilters.engine.opencl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** One of OpenCL's clGet...Info functions, bound to an object. */
@FunctionalInterface
interface Query {
  /** Deprecated since OpenCL 2.0, but still the only portable sign of an integrated GPU. */
  int HOST_UNIFIED_MEMORY = 0x1035;

  int ask(int property, long capacity, Pointer value, long[] size);

  static Query of(cl_device_id device) {
    return (property, capacity, value, size) ->
        CL.clGetDeviceInfo(device, property, capacity, value, size);
  }

  static Query of(cl_platform_id platform) {
    return (property, capacity, value, size) ->
        CL.clGetPlatformInfo(platform, property, capacity, value, size);
  }

  default byte[] bytes(int property) {
    long[] size = new long[1];
    Driver.call("clGetInfo", () -> ask(property, 0, null, size));
    byte[] value = new byte[(int) size[0]];
    Driver.call("clGetInfo", () -> ask(property, value.length, Pointer.to(value), null));
    return value;
  }

  default String text(int property) {
    return new String(bytes(property), StandardCharsets.UTF_8).trim();
  }

  default long number(int property) {
    ByteBuffer value = ByteBuffer.wrap(bytes(property)).order(ByteOrder.nativeOrder());
    return value.capacity() == Long.BYTES ? value.getLong() : value.getInt() & 0xffffffffL;
  }
}
