package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.installed.Command;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Auto never waits for the driver. {@link ColdStart} has the assertions, for a new JVM each. */
@Tag("system")
class WarmingTest {
  @TempDir private Path folder;

  /** PoCL plays the GPU, which it may do in the background only under libjsig. */
  private Command jvm(int threads) {
    return Jvm.running(
            ColdStart.class,
            folder.resolve("cache"),
            "-Dgpufilters.test.cpuAsGpu=true",
            "-Djava.awt.headless=true",
            "-XX:ActiveProcessorCount=" + threads)
        .env("LD_PRELOAD", Path.of(System.getProperty("java.home"), "lib", "libjsig.so"));
  }

  private void passes(Command scenario) {
    Command.Result result = scenario.run();
    assertThat(result.exitCode()).as(result.err()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"clGetPlatformIDs", "clCreateContext", "clBuildProgram"})
  void exactFiltersRunInJavaAndTheOthersWaitUnlessCancelled(String heldCall) {
    passes(jvm(3).with("held", heldCall));
  }

  @Test
  void workMovesOverUnlessLittleIsLeft() {
    passes(jvm(1).with("moves"));
  }

  @Test
  void aSecondCallFindsAllItsPrograms() {
    passes(jvm(2).with("warms"));
  }

  @Test
  void askingForTheDevicesNameStartsTheWarming() {
    passes(jvm(2).with("dialog"));
  }

  @Test
  void anExitWaitsForTheStepInHandDropsTheOthersAndIsNoCrash() {
    assertThat(jvm(2).with("exits").output().lines()).containsExactly("waits");
    assertThat(jvm(2).with("tested").output().lines()).hasSize(2).endsWith("built");
  }

  @Test
  void aDriverThatHangsDoesNotKeepTheJvmAlive() {
    passes(jvm(2).with("hangs"));
    assertThat(jvm(2).with("tested").output().lines()).containsExactly("tested now", "built");
    assertThat(jvm(2).with("tested").output().lines()).containsExactly("tested before", "loaded");
  }

  @Test
  void whyNoGpuIsUsedIsSaidOnceEvenAfterTheJob() {
    passes(jvm(2).with("unused", "its self-test failed"));
    passes(
        jvm(2)
            .with("unused", "No OpenCL GPU was found")
            .env("OCL_ICD_VENDORS", folder)
            .env("OCL_ICD_FILENAMES", ""));
  }

  @Test
  void aBuildThatFailsInTheBackgroundIsReported() {
    passes(jvm(2).with("broken"));
  }
}
