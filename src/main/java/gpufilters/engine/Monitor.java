package gpufilters.engine;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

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

  /** This monitor, with the progress going elsewhere. */
  default Monitor withProgress(DoubleConsumer progress) {
    return of(progress, this::isCancelled, this::notice);
  }

  /** A monitor that only passes on notices. An interrupt still cancels. */
  static Monitor noticing(Consumer<String> notices) {
    return of(fraction -> {}, () -> false, notices);
  }

  static Monitor of(DoubleConsumer progress, BooleanSupplier cancelled, Consumer<String> notices) {
    return new Monitor() {
      @Override
      public void progress(double fraction) {
        progress.accept(fraction);
      }

      @Override
      public boolean isCancelled() {
        return cancelled.getAsBoolean();
      }

      @Override
      public void notice(String message) {
        notices.accept(message);
      }
    };
  }
}
