package gpufilters.tiling;

import gpufilters.FilterException;
import gpufilters.engine.Engine;
import java.util.Locale;

/** Even the smallest tile, with its halo, is more than an engine may hold. */
public final class NoRoomException extends FilterException {
  private static final long serialVersionUID = 1L;

  private final long needed;
  private final String engineName;

  NoRoomException(Engine engine, long needed) {
    super(
        "The smallest tile for this filter needs "
            + (needed == Long.MAX_VALUE ? "a larger buffer than is allowed" : megabytes(needed))
            + " on "
            + engine.name()
            + ", whose memory budget is "
            + megabytes(engine.memoryBudget())
            + ". Use a smaller window, "
            + engine.waysToMoreRoom()
            + ".");
    this.needed = needed;
    engineName = engine.name();
  }

  public String engineName() {
    return engineName;
  }

  /** The bytes of the smallest tile. */
  public long needed() {
    return needed;
  }

  private static String megabytes(long bytes) {
    return String.format(Locale.ROOT, "%.2f MB", bytes / (double) (1 << 20));
  }
}
