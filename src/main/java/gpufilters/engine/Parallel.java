package gpufilters.engine;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/**
 * Loops whose iterations run on the calling thread and on whichever shared threads are idle. Loops
 * may nest and may block: the caller never waits for an iteration that nobody has started.
 */
public final class Parallel {
  /** The threads that can work on one loop, the caller included. */
  public static final int THREADS = Runtime.getRuntime().availableProcessors();

  private static final ThreadPoolExecutor HELPERS = helpers();

  private Parallel() {}

  /** Daemon threads, so that a script's JVM ends when the script does. */
  private static ThreadPoolExecutor helpers() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            THREADS,
            THREADS,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            work -> {
              Thread thread = new Thread(work, "GPU Filters worker");
              thread.setDaemon(true);
              return thread;
            });
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** Runs the body for 0 to count - 1 on up to {@link #THREADS} threads. */
  public static void forEach(int count, IntConsumer body) {
    forEach(count, THREADS, body);
  }

  /**
   * Starts the iterations in order. After a failure no more start, and the first failure is thrown
   * once those under way have ended.
   */
  public static void forEach(int count, int threads, IntConsumer body) {
    Loop loop = new Loop(count, body);
    int helpers = Math.min(Math.min(count, threads) - 1, THREADS);
    for (int i = 0; i < helpers; i++) {
      HELPERS.execute(loop);
    }
    loop.run();
    if (helpers > 0) {
      HELPERS.getQueue().removeIf(waiting -> waiting == loop);
    }
    loop.await();
  }

  private static final class Loop implements Runnable {
    private final int count;
    private IntConsumer body;
    private int started;
    private int ended;
    private Throwable failure;

    Loop(int count, IntConsumer body) {
      this.count = count;
      this.body = body;
    }

    @Override
    public void run() {
      for (int index = claim(); index >= 0; index = claim()) {
        Throwable thrown = null;
        try {
          body.accept(index);
        } catch (RuntimeException | Error e) {
          thrown = e;
        }
        end(thrown);
      }
    }

    private synchronized int claim() {
      return failure == null && started < count ? started++ : -1;
    }

    private synchronized void end(Throwable thrown) {
      if (failure == null) {
        failure = thrown;
      }
      if (++ended == started) {
        notifyAll();
      }
    }

    /** An interrupt cannot cut this short: iterations under way still use the caller's buffers. */
    synchronized void await() {
      Interrupts.waitWhile(this, () -> ended < started);
      // A paused helper may keep this loop for long, and must not keep its pixels.
      body = null;
      if (failure instanceof Error) {
        throw (Error) failure;
      }
      if (failure != null) {
        throw (RuntimeException) failure;
      }
    }
  }
}
