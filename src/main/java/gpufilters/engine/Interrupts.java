package gpufilters.engine;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * Waiting that an interrupt does not end, but that does not hide it either. Java clears a thread's
 * flag to let it wait again, and the job's other threads would then see no reason to stop.
 */
public final class Interrupts {
  private static final long RECHECK_MILLIS = 50;
  private static final Set<Thread> WAITING_ON = ConcurrentHashMap.newKeySet();

  private Interrupts() {}

  static boolean isPending(Thread thread) {
    return WAITING_ON.contains(thread) || thread.isInterrupted();
  }

  /** Waits on a lock that this thread holds. The condition may throw to end the wait. */
  public static void waitWhile(Object lock, BooleanSupplier condition) {
    Thread thread = Thread.currentThread();
    boolean interrupted = false;
    try {
      while (condition.getAsBoolean()) {
        try {
          lock.wait(RECHECK_MILLIS);
        } catch (InterruptedException e) {
          interrupted = true;
          WAITING_ON.add(thread);
        }
      }
    } finally {
      if (interrupted) {
        thread.interrupt();
        WAITING_ON.remove(thread);
      }
    }
  }
}
