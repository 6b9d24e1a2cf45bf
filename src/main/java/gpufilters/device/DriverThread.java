package gpufilters.device;

import java.util.ArrayDeque;
import java.util.Queue;

/**
 * One daemon thread for slow calls to drivers and to the cache. A driver may crash if its process
 * ends under it, so the JVM's exit waits for the step in hand. The thread and its shutdown hook
 * last only while there is work, and so keep no class loader alive after ImageJ's Refresh Menus.
 */
final class DriverThread {
  private static final long LONGEST_EXIT_MILLIS = 10_000;
  private static final Queue<Runnable> TASKS = new ArrayDeque<>();

  private static boolean running;
  private static volatile boolean exiting;

  private DriverThread() {}

  /** Tasks run in order. They must not throw, and must start no step once the JVM is exiting. */
  static synchronized void submit(Runnable task) {
    TASKS.add(task);
    if (!running) {
      new Worker().begin();
      running = true;
    }
  }

  static boolean isExiting() {
    return exiting;
  }

  private static synchronized Runnable next() {
    running = !TASKS.isEmpty();
    return TASKS.poll();
  }

  private static final class Worker {
    private final Thread thread = new Thread(this::work, "GPU Filters warming");
    private final Thread hook = new Thread(this::finishStep, "GPU Filters exit");

    void begin() {
      try {
        Runtime.getRuntime().addShutdownHook(hook);
      } catch (IllegalStateException e) {
        exiting = true;
      }
      thread.setDaemon(true);
      thread.start();
    }

    private void work() {
      for (Runnable task = next(); task != null; task = next()) {
        task.run();
      }
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException e) {
        exiting = true;
      }
    }

    private void finishStep() {
      exiting = true;
      try {
        thread.join(LONGEST_EXIT_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
