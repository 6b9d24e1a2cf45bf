package gpufilters.engine;

/** The caller's view of a running job. Any thread may call any method. */
public interface Monitor {
  /** Hears nothing and never cancels. */
  Monitor NONE = new Monitor() {};

  /** Reports the finished share of the job, from 0 to 1. */
  default void progress(double fraction) {}

  /** Whether the user has asked to stop, other than by an interrupt. See {@link Cancellation}. */
  default boolean isCancelled() {
    return false;
  }

  /** Tells the user of something that is no error, such as why the Java engine took over. */
  default void notice(String message) {}
}
