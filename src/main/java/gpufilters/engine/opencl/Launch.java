package gpufilters.engine.opencl;

import gpufilters.image.Region;
import java.util.Arrays;
import java.util.function.Function;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/**
 * One kernel with its groups and its arguments. Arguments go by the names in the kernel's source,
 * and one that is unknown, of another type, repeated or missing never reaches the driver.
 */
final class Launch {
  private final Program program;
  private final String kernel;
  private final Region grid;
  private final Signature signature;
  private final Argument[] arguments;

  Launch(Program program, String kernel, Region grid) {
    this.program = program;
    this.kernel = kernel;
    this.grid = grid;
    signature = Signature.of(program, kernel);
    arguments = new Argument[signature.size()];
  }

  /** A plain kernel, which stores each voxel of its output by STORE_EACH. */
  static Launch inSheets(Program program, String kernel, DeviceBlock in, DeviceBlock out) {
    return new Launch(program, kernel, WorkGroups.sheets(out.region(), program.group()))
        .between(in, out);
  }

  /** The blocks that most kernels call in and out. */
  Launch between(DeviceBlock in, DeviceBlock out) {
    return with("in", in).with("out", out);
  }

  /** A block is two arguments: its buffer, and its layout under the name with Layout added. */
  Launch with(String name, DeviceBlock block) {
    String declared = signature.type(name);
    String pointee = declared.substring(0, Math.max(0, declared.indexOf('*')));
    if (!program.resolve(pointee).equals(block.element().toString())) {
      throw mismatch(name, "a block of " + block.element());
    }
    return with(name, block.buffer()).with(name + "Layout", block.layout());
  }

  Launch with(String name, cl_mem buffer) {
    return buffer(name, tables -> buffer);
  }

  Launch with(String name, Table table) {
    return buffer(name, tables -> tables.apply(table));
  }

  Launch with(String name, int value) {
    return value(name, "int", Sizeof.cl_int, Pointer.to(new int[] {value}));
  }

  Launch with(String name, long value) {
    return value(name, "ulong", Sizeof.cl_long, Pointer.to(new long[] {value}));
  }

  Launch with(String name, float value) {
    return value(name, "float", Sizeof.cl_float, Pointer.to(new float[] {value}));
  }

  Launch with(String name, int x, int y, int z) {
    return value(name, "int4", Sizeof.cl_int4, Pointer.to(new int[] {x, y, z, 0}));
  }

  Launch with(String name, Slots<?> slots) {
    return value(name, "int16", Sizeof.cl_int16, Pointer.to(slots.words()));
  }

  /** Sets all arguments but the first group, which changes with each slice. */
  void bind(cl_kernel handle, Function<Table, cl_mem> tables) {
    int missing = Arrays.asList(arguments).subList(1, arguments.length).indexOf(null) + 1;
    if (missing > 0) {
      throw new IllegalStateException(kernel + " was given no " + signature.name(missing));
    }
    for (int i = 1; i < arguments.length; i++) {
      arguments[i].bind(handle, i, tables);
    }
  }

  static void bindFirstGroup(cl_kernel handle, Region slice) {
    set(handle, 0, Sizeof.cl_int4, Pointer.to(new int[] {slice.x(), slice.y(), slice.z(), 0}));
  }

  private static void set(cl_kernel handle, int index, int bytes, Pointer value) {
    Driver.call("clSetKernelArg", () -> CL.clSetKernelArg(handle, index, bytes, value));
  }

  private Launch buffer(String name, Function<Function<Table, cl_mem>, cl_mem> buffer) {
    check(name, signature.type(name).endsWith("*"), "a buffer");
    return put(
        name,
        (handle, i, tables) -> set(handle, i, Sizeof.cl_mem, Pointer.to(buffer.apply(tables))));
  }

  private Launch value(String name, String type, int bytes, Pointer value) {
    check(name, signature.type(name).equals(type), type);
    return put(name, (handle, i, tables) -> set(handle, i, bytes, value));
  }

  private void check(String name, boolean fits, String given) {
    if (!fits) {
      throw mismatch(name, given);
    }
  }

  private IllegalArgumentException mismatch(String name, String given) {
    return new IllegalArgumentException(
        kernel + " takes " + name + " as " + signature.type(name) + ", not as " + given);
  }

  private Launch put(String name, Argument argument) {
    int index = signature.index(name);
    if (index == 0 || arguments[index] != null) {
      throw new IllegalArgumentException(kernel + " was given " + name + " twice");
    }
    arguments[index] = argument;
    return this;
  }

  Program program() {
    return program;
  }

  String kernel() {
    return kernel;
  }

  Region grid() {
    return grid;
  }

  /** A table's buffer is known only once a lane runs the launch. */
  private interface Argument {
    void bind(cl_kernel handle, int index, Function<Table, cl_mem> tables);
  }
}
