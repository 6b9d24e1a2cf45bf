package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.installed.Command;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Auto goes by measurement. {@link Paces} has the scenarios, in which PoCL is made slow or fast.
 */
class FasterEngineTest {
  private static final long VOXELS = 1000;

  @TempDir private Path folder;

  private void passes(String scenario) {
    Command.Result result =
        Jvm.running(
                Paces.class,
                folder,
                "-Dgpufilters.test.cpuAsGpu=true",
                "-XX:ActiveProcessorCount=1")
            .env("LD_PRELOAD", Path.of(System.getProperty("java.home"), "lib", "libjsig.so"))
            .with(scenario)
            .run();
    assertThat(result.exitCode()).withFailMessage(result.err()).isZero();
  }

  @Test
  @Tag("system")
  void aSlowGpuLosesOneKindOfExactJobUntilItIsFastAgain() {
    passes("slow");
    passes("remembered");
  }

  @Test
  @Tag("system")
  void aFastGpuKeepsItsWorkAfterASlowStartAndTrialsCostLittle() {
    passes("fast");
  }

  @Test
  @Tag("system")
  void aLongFirstJobGoesBackToJava() {
    passes("long");
  }

  @Test
  void aSlowSpellThatEndsBetweenTwoTrialsCostsTheGpuNothing() {
    Contest contest = new Contest(16);
    while (!contest.isTrialDue(VOXELS)) {
      contest.leaderTook(10, VOXELS);
    }
    contest.trialTook(1, 1, VOXELS);
    assertThat(contest.isTrialDue(VOXELS)).isFalse();
    contest.leaderTook(0.1, VOXELS);
    contest.trialTook(1, 1, VOXELS);
    assertThat(contest.javaLeads()).isFalse();
  }

  @Test
  void aGpuThatIsAboutAsFastKeepsTheWorkAndIsSeldomDoubted() {
    Contest contest = new Contest(16);
    int trials = 0;
    for (int call = 0; call < 1000; call++) {
      if (contest.isTrialDue(VOXELS)) {
        contest.trialTook(0.9, 1, VOXELS);
        trials++;
      } else {
        contest.leaderTook(1, VOXELS);
      }
    }
    assertThat(contest.javaLeads()).isFalse();
    assertThat(trials).isBetween(5, 15);
  }
}
