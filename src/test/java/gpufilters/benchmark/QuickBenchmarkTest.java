package gpufilters.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.engine.Monitor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class QuickBenchmarkTest {
  private final List<Double> progress = new ArrayList<>();

  @Test
  void reportsAGainForEachFilter() {
    String report = QuickBenchmark.run("java", cancellingAfter(Integer.MAX_VALUE));

    assertThat(report).startsWith("GPU Filters on Java");
    assertThat(report.lines().filter(line -> line.matches(".*-bit( +\\d+\\.\\d){3}x"))).hasSize(6);
    assertThat(progress).isSorted().endsWith(1.0);
  }

  @Test
  void stopsWhenCancelled() {
    assertThatThrownBy(() -> QuickBenchmark.run("java", cancellingAfter(1)))
        .isInstanceOf(CancellationException.class);
    assertThat(progress).hasSize(2);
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
