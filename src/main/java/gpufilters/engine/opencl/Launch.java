package gpufilters.engine.opencl;

import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One kernel with its groups and its arguments. */
final class Launch {
  private final Program program;
  private final String kernel;
  private final Region grid;
  private final List<Object> arguments = new ArrayList<>();

  Launch(Program program, String kernel, Region grid) {
    this.program = program;
    this.kernel = kernel;
    this.grid = grid;
  }

  /**
   * Adds arguments, after the first group's index. A Block is two: its buffer and its layout. The
   * others are a cl_mem, a Table, an Integer, a Long, a Float, or an int[] for a vector.
   */
  Launch with(Object... values) {
    for (Object value : values) {
      if (value instanceof Block) {
        arguments.addAll(Arrays.asList(((Block) value).buffer(), ((Block) value).layout()));
      } else {
        arguments.add(value);
      }
    }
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

  List<Object> arguments() {
    return arguments;
  }
}
