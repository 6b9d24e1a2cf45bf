package gpufilters.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.engine.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

/** CommandScenarios runs the whole of it, from the menu. */
class QuickBenchmarkTest {
  private final List<Double> progress = new ArrayList<>();

  @Test
  void stopsWhenCancelled() {
    assertThatThrownBy(() -> QuickBenchmark.run("java", cancellingAfter(1)))
        .isInstanceOf(CancellationException.class);
    assertThat(progress).containsExactly(0.0, 1.0 / 6);
  }

  private Monitor cancellingAfter(int filters) {
    return new Monitor() {
      @Override
      public void progress(double fraction) {
        progress.add(fraction);
      }

      @Override
      public boolean isCancelled() {
        return progress.size() > filters;
      }
    };
  }
}
