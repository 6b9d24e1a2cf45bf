package gpufilters.imagej.stack;

import gpufilters.image.Cache;
import gpufilters.image.Heap;
import gpufilters.image.Region;
import ij.Prefs;
import ij.process.ImageProcessor;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * New arrays for one large plane. Java clears an array on one thread, which takes several times as
 * long as a quick filter. So once a size is asked for twice running, as in a batch, the next array
 * is made in the background. It waits in the {@link Cache}, which yields when memory is short.
 */
public final class SparePlanes {
  static final SparePlanes RESULTS = new SparePlanes();
  private static final SparePlanes SNAPSHOTS = new SparePlanes();

  private static final long FEWEST_BYTES = 4 << 20;
  private static final long MOST_BYTES = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 32);

  /** The free heap must hold so many of them. */
  private static final int AMPLE = 8;

  private final Lock lock = new ReentrantLock();
  private Object lastKind;

  SparePlanes() {}

  /** Gives a plane the array that its next snapshot would otherwise allocate. */
  public static void prepareUndo(ImageProcessor plane) {
    if (!Prefs.disableUndo && plane.getSnapshotPixels() == null) {
      Object pixels = plane.getPixels();
      plane.setSnapshotPixels(
          SNAPSHOTS.take(pixels.getClass().getComponentType(), Array.getLength(pixels)));
    }
  }

  /** An array of zeros that nobody else has. */
  Object take(Class<?> element, int length) {
    long bytes = (long) length * (element == byte.class ? 1 : element == short.class ? 2 : 4);
    if (bytes < FEWEST_BYTES || bytes > MOST_BYTES || !lock.tryLock()) {
      return Array.newInstance(element, length);
    }
    List<Object> kind = Arrays.asList(this, element, length);
    try {
      Object array = cached(kind, element, length, bytes);
      Object last = lastKind;
      Cache.forget(owner -> owner.equals(kind) || owner.equals(last));
      lastKind = kind;
      if (kind.equals(last) && Heap.free() > AMPLE * bytes) {
        ForkJoinPool.commonPool().execute(() -> cached(kind, element, length, bytes));
      }
      return array;
    } finally {
      lock.unlock();
    }
  }

  private static Object cached(List<Object> kind, Class<?> element, int length, long bytes) {
    return Cache.get(kind, Region.PIXEL, bytes, () -> Array.newInstance(element, length));
  }
}
