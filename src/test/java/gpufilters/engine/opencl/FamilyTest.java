package gpufilters.engine.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.device.Check;
import gpufilters.device.FamilyChecks;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.opencl.DeviceLimits.Trait;
import gpufilters.filters.Filters;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.run.Sweep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The checks that stand between a driver and a user's pixels. */
class FamilyTest {
  private static final long BUDGET = 256 << 20;

  private static List<Launch> launches(Check check, Family family) {
    Job job = check.job(Block.allocate(Region.PIXEL, PixelType.UINT8));
    return DryRun.of(
        job, check.target(), new DeviceLimits(256, BUDGET, Set.of(Trait.MANY_REGISTERS)), family);
  }

  /** A new kernel needs a {@link Family}, and a case in {@link FamilyChecks} that launches it. */
  @Test
  void everyKernelAndFileIsReachedByTheChecksOfItsOwnFamily() throws IOException {
    List<Launch> own = new ArrayList<>();
    for (Family family : Family.values()) {
      List<Launch> launches =
          FamilyChecks.of(family).stream()
              .flatMap(check -> launches(check, family).stream())
              .toList();
      assertThat(launches).as(family.title()).isNotEmpty();
      assertThat(family.source()).contains("KERNEL");
      own.addAll(launches);
    }
    try (Stream<Path> files = Files.list(Path.of("kernels"))) {
      for (Path file : files.toList()) {
        assertThat(own.stream().flatMap(launch -> launch.program().files().stream()).distinct())
            .contains(file.getFileName().toString());
        Pattern.compile("KERNEL (\\w+)\\(")
            .matcher(Files.readString(file))
            .results()
            .forEach(
                kernel ->
                    assertThat(own.stream().map(Launch::kernel).distinct())
                        .contains(kernel.group(1)));
      }
    }
  }

  @Tag("system")
  @ParameterizedTest
  @EnumSource(Family.class)
  void theDevicePasses(Family family) {
    Engine engine = TestDevice.shared().engine(BUDGET);
    assertThat(FamilyChecks.of(family)).allMatch(check -> check.passesOn(engine));
  }

  @Tag("system")
  @ParameterizedTest
  @EnumSource(
      names = {
        "GAUSSIANS",
        "WIDE_GAUSSIANS",
        "ORDERED_SUMS",
        "ROLLING_BALLS",
        "EDGES",
        "DERIVATIVES",
        "COLOURS",
        "FORMULAS"
      })
  void aCompilerThatMayFuseIsKeptFromIt(Family family) {
    try (OpenClDevice device = TestDevice.limited(256, BUDGET)) {
      Compilers.FUSING_AS_FEARED.during(
          () ->
              assertThat(FamilyChecks.of(family))
                  .allMatch(check -> check.passesOn(device.engine(BUDGET))));
    }
  }

  @Tag("system")
  @Test
  void groupsShrinkToWhatTheDriverAllowsTheBuiltKernel() {
    DeviceLimits limits =
        new DeviceLimits(1024, BUDGET, Set.of()) {
          @Override
          synchronized boolean fits(int group, long allowed) {
            return super.fits(group, 96);
          }
        };
    try (OpenClDevice device = new OpenClDevice(TestDevice.shared().info(), limits)) {
      assertThat(FamilyChecks.of(Family.CONVERSIONS))
          .allMatch(check -> check.passesOn(device.engine(BUDGET)));
    }
    assertThat(limits.group(1024)).isEqualTo(64);
  }

  @Test
  void theEmbeddedProfileMustOfferLongs() {
    assertThat(DeviceInfo.hasLongs("FULL_PROFILE", "")).isTrue();
    assertThat(DeviceInfo.hasLongs("EMBEDDED_PROFILE", "cl_khr_fp16 cles_khr_int64")).isTrue();
    assertThat(DeviceInfo.hasLongs("EMBEDDED_PROFILE", "cl_khr_fp16")).isFalse();
  }

  @Test
  void theSweepHasEveryFilter() {
    assertThat(Sweep.checks().keySet().stream().map(name -> Filters.named(name.split("[ ,]")[0])))
        .containsAll(Filters.all().stream().filter(kind -> kind != Filters.CHAIN).toList());
  }
}
