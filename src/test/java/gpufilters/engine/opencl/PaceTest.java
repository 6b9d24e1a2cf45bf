package gpufilters.engine.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Slices on a model of a card, which runs its groups in waves of equal length. */
class PaceTest {
  private static final int CORES = 100;
  private static final int WAVE = 10 * CORES;
  private static final int WAVES = 200;
  private static final double WORK = 1e9;

  private final Pace pace = new Pace(1e12, CORES);

  /** The seconds of each slice. */
  private DoubleSummaryStatistics launch(double workPerGroup, double waveSeconds) {
    DoubleSummaryStatistics slices = new DoubleSummaryStatistics();
    long left = (long) WAVES * WAVE;
    while (left > 0) {
      long groups = Math.min(left, pace.sliceGroups("kernel", workPerGroup));
      double seconds = Math.ceil((double) groups / WAVE) * waveSeconds;
      left -= groups;
      pace.record("kernel", groups, workPerGroup, seconds, left == 0);
      slices.accept(seconds);
    }
    return slices;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.001, 0.03, 0.045, 0.1, 0.2, 0.4})
  void theCardStaysBusyHoweverSlowOneGroupIs(double waveSeconds) {
    DoubleSummaryStatistics slices = launch(WORK, waveSeconds);
    assertThat(slices.getSum()).isLessThan(2 * WAVES * waveSeconds);
    double aim = Math.max(0.04, Math.min(3 * waveSeconds, 0.5));
    assertThat(slices.getMax()).isLessThan(aim + 1.01 * waveSeconds);
  }

  @Test
  void aSmallWindowGetsShortSlicesAgainAfterALargeOne() {
    launch(WORK, 0.2);
    assertThat(launch(WORK / 100, 0.002).getMax()).isBetween(0.02, 0.042);
  }

  @Test
  void groupsThatMayTripAWatchdogGetACoreEach() {
    launch(WORK, 1);
    assertThat(pace.sliceGroups("kernel", WORK)).isEqualTo(CORES);
  }

  @Test
  void theRestOfALaunchCountsOnlyIfItRanTooLong() {
    long before = pace.sliceGroups("kernel", 1e6);
    pace.record("kernel", WAVE, 1e6, 0.01, true);
    assertThat(pace.sliceGroups("kernel", 1e6)).isEqualTo(before);
    pace.record("kernel", WAVE, 1e6, 1, true);
    assertThat(pace.sliceGroups("kernel", 1e6)).isEqualTo(before / 4);
    assertThat(pace.sliceGroups("other", 1e6)).isEqualTo(before);
  }
}
