package gpufilters.engine.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.device.Jvm;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.installed.Command;
import gpufilters.parity.Graphs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jocl.cl_mem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kernel, on the device, on the smallest groups, and under Oclgrind as a small card. */
@Tag("system")
class KernelVariantsTest {
  private static final long BUDGET = 64 << 20;
  private static final String PLANTED = "Now the planted faults.";

  static List<Variant> variants() {
    return Variant.all();
  }

  @ParameterizedTest
  @MethodSource("variants")
  void equalsTheJavaEngine(Variant variant) {
    variant.check(TestDevice.shared().engine(BUDGET));
  }

  @ParameterizedTest
  @MethodSource("variants")
  void equalsTheJavaEngineAsTheSmallestIntegratedGraphics(Variant variant) {
    try (OpenClDevice device = TestDevice.limited(DeviceLimits.SMALLEST_GROUP, BUDGET, true)) {
      variant.check(device.engine(BUDGET));
    }
  }

  @Test
  void theVariantsReachEveryKernelAndNoneNeedsDoublesOrExtensions() throws IOException {
    List<Launch> launches = launches(new DeviceLimits(256, BUDGET, Set.of()));
    List<String> kernels = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("kernels"))) {
      for (Path file : files.toList()) {
        Pattern.compile("KERNEL (\\w+)\\(")
            .matcher(Files.readString(file))
            .results()
            .forEach(match -> kernels.add(match.group(1)));
      }
    }
    assertThat(launches.stream().map(Launch::kernel).distinct())
        .containsExactlyInAnyOrderElementsOf(kernels);
    for (Launch launch : launches) {
      assertThat(launch.program().resolve("HAS_DOUBLES")).isNotEqualTo("1");
      String code =
          launch.program().source().replaceAll("//.*|(?s:#if WIDE && HAS_DOUBLES.*?#elif)", "");
      assertThat(code).doesNotContainPattern("double|EXTENSION|\\d\\.\\d+(?![\\df])");
    }
  }

  static List<Launch> launches(DeviceLimits limits) {
    List<Launch> launches = new ArrayList<>();
    for (Variant variant : Variant.all()) {
      Block unread = Block.allocate(Region.PIXEL, variant.type());
      Job job = Graphs.job(variant.operation(), unread, unread, Monitor.NONE);
      launches.addAll(DryRun.of(job, variant.target(), limits));
    }
    return launches;
  }

  @Test
  void oclgrindFindsNoRaceOrOverrunWithin32KbAnd256WorkItems(@TempDir Path folder)
      throws IOException {
    String driver =
        System.getenv().getOrDefault("OCLGRIND_ICD", "/usr/lib/oclgrind/liboclgrind-rt-icd.so");
    assertThat(Path.of(driver))
        .as("Oclgrind's driver; set OCLGRIND_ICD if it is elsewhere")
        .exists();
    Files.writeString(folder.resolve("oclgrind.icd"), driver);
    Command.Result result =
        Jvm.running(KernelVariantsTest.class, folder)
            .env("OCL_ICD_VENDORS", folder)
            .env("OCLGRIND_DATA_RACES", 1)
            .env("OCLGRIND_CHECK_API", 1)
            .env("OCLGRIND_LOCAL_MEM_SIZE", DeviceLimits.LEAST_LOCAL_MEMORY)
            .env("OCLGRIND_MAX_WGSIZE", 256)
            .env("OCLGRIND_MAX_ERRORS", 200)
            .run();
    assertThat(result.exitCode()).as(result.err()).isZero();
    assertThat(result.out()).contains("Oclgrind");
    String[] reports = result.err().split(PLANTED);
    assertThat(reports[0].replaceAll("\\d+ warnings? generated.", "")).isBlank();
    assertThat(reports[1]).contains("data race", "Invalid write");
  }

  /** Runs under Oclgrind. */
  public static void main(String[] arguments) {
    try (OpenClDevice device = TestDevice.limited(256, BUDGET)) {
      Engine engine = device.engine(BUDGET);
      System.out.println(engine.name());
      Variant.all().forEach(variant -> variant.check(engine));
      System.err.println(PLANTED);
      device.inSession(KernelVariantsTest::runPlantedFaults);
    }
  }

  private static void runPlantedFaults(Session session) {
    Region region = Region.ofSize(DeviceLimits.SMALLEST_GROUP - 1, 1, 1);
    cl_mem buffer = session.buffers().reserve(0, 0, BUDGET, true, () -> {}).take(region.voxels());
    DeviceBlock block = new DeviceBlock(buffer, Element.of(PixelType.UINT8), region, region);
    Program program = new Program(DeviceLimits.SMALLEST_GROUP, block, block, "planted_faults.cl");
    try (Lane lane = session.takeLane()) {
      lane.run(
          new Launch(program, "race_and_overrun", Region.ofSize(1, 1, 1)).between(block, block),
          1,
          work -> {});
      lane.finish();
    }
  }
}
