package gpufilters.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

/** A small heap has no room for a block that is done with. */
class ParallelTest {
  @Test
  void aPausedHelperKeepsNothingOfALoopThatHasEnded() throws ReflectiveOperationException {
    Field field = Parallel.class.getDeclaredField("HELPERS");
    field.setAccessible(true);
    ThreadPoolExecutor helpers = (ThreadPoolExecutor) field.get(null);
    CountDownLatch ended = new CountDownLatch(1);
    for (int i = 0; i < Parallel.THREADS; i++) {
      helpers.submit(
          () -> {
            ended.await();
            return null;
          });
    }
    List<Runnable> heldByHelper = new ArrayList<>();
    try {
      WeakReference<byte[]> block = fillABlock(() -> heldByHelper.addAll(helpers.getQueue()));
      System.gc();

      assertThat(heldByHelper)
          .anyMatch(task -> task.getClass().getEnclosingClass() == Parallel.class);
      assertThat(block.get()).isNull();
    } finally {
      ended.countDown();
    }
  }

  private static WeakReference<byte[]> fillABlock(Runnable meanwhile) {
    byte[] block = new byte[2];
    Parallel.forEach(
        block.length,
        2,
        i -> {
          block[i] = 1;
          meanwhile.run();
        });
    return new WeakReference<>(block);
  }
}
