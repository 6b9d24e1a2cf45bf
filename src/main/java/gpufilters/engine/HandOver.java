package gpufilters.engine;

/** An engine leaves the rest of a job to another. Nothing has failed, and finished tiles stand. */
public final class HandOver extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public HandOver() {
    super("Another engine is to go on", null, false, false);
  }
}
