package gpufilters.engine.host;

/** What this Java's compiler vectorises, where that decides how a loop is best written. */
final class Jit {
  /** Casts to and from floats, and Math.min and Math.max of ints. Java 8 calls itself 1.8. */
  static final boolean IS_RECENT =
      Double.parseDouble(System.getProperty("java.specification.version")) >= 21;

  private Jit() {}
}
