package gpufilters.engine.opencl;

import java.util.function.UnaryOperator;

/** Makes the driver's compiler behave as another one would. */
public enum Compilers {
  /** Fuses every multiply-add that it can, and we do not expect it. */
  FUSING(Compilers::fuse),

  /** The same on a platform that is not known to obey the pragma. */
  FUSING_AS_FEARED(source -> Programs.MAY_FUSE + fuse(source)),

  /** Loses every other column of the large medians. */
  WRONG_IN_LARGE_MEDIANS(
      source ->
          source.contains("select_tiles")
              ? replace(source, "return p.x + p.y *", "return (p.x & ~1) + p.y *")
              : source);

  private final UnaryOperator<String> change;

  Compilers(UnaryOperator<String> change) {
    this.change = change;
  }

  /** Programs that are in memory already stay as they are. */
  public void during(Runnable work) {
    Programs.miscompile = change;
    try {
      work.run();
    } finally {
      Programs.miscompile = source -> source;
    }
  }

  private static String fuse(String source) {
    return replace(source, "#pragma OPENCL FP_CONTRACT OFF", "#pragma clang fp contract(fast)");
  }

  private static String replace(String source, String old, String replacement) {
    if (!source.contains(old)) {
      throw new IllegalStateException("The kernels no longer say " + old);
    }
    return source.replace(old, replacement);
  }
}
