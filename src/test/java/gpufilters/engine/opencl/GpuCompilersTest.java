package gpufilters.engine.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.engine.Monitor;
import gpufilters.engine.opencl.DeviceLimits.Trait;
import gpufilters.graph.Node;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.installed.Command;
import gpufilters.installed.Provided;
import gpufilters.parity.Graphs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The programs that AMD's and Intel's integrated graphics would get, in those makers' compilers.
 */
@Tag("conda")
class GpuCompilersTest {
  private static final DeviceLimits SMALL_GPU =
      new DeviceLimits(256, 1 << 30, Set.of(Trait.HOST_MEMORY));
  private static final Region LARGE = Region.ofSize(512, 512, 32);

  /** With more registers, a SIMD of AMD's Vega runs one wave at a time. */
  private static final int AMD_REGISTERS = 128;

  /** For each work-item: room for the keys of one window with NaN in it. */
  private static final int AMD_PRIVATE_BYTES = 256;

  /** For each thread of 8 to 32 work-items. */
  private static final int INTEL_SCRATCH_BYTES = 2048;

  /** The largest window or mask of each method, on an image that is large enough to get it. */
  private static final List<String> HEAVIEST =
      List.of(
          "median radius=3 shape=square",
          "median radius=5",
          "median radius=2 radius_z=2",
          "median radius=3 radius_z=3",
          "box radius=4",
          "mean radius=2 radius_z=2",
          "mean radius=3 radius_z=3",
          "convolve mask=[" + "1 2 3 5 8 1 2;".repeat(3) + "3 1 4 1 5 9 2;".repeat(13) + "]");

  @TempDir private Path folder;

  private static List<Launch> launches(String command, PixelType type, DeviceLimits limits) {
    Block image = Block.allocate(LARGE, type);
    Node graph = Graphs.command(command, image);
    return DryRun.of(Graphs.job(graph, image, image, Monitor.NONE), LARGE, limits);
  }

  @Test
  void everyProgramCompilesWithinTheBudgets() {
    List<Launch> launches = new ArrayList<>(KernelVariantsTest.launches(SMALL_GPU));
    for (String command : HEAVIEST) {
      launches.addAll(launches(command, PixelType.UINT16, SMALL_GPU));
      launches.addAll(launches(command, PixelType.FLOAT32, SMALL_GPU));
    }
    Map<String, Program> programs = new LinkedHashMap<>();
    launches.forEach(launch -> programs.put(launch.program().key(), launch.program()));
    assertThat(programs.values().parallelStream().flatMap(each -> excesses(each).stream()))
        .isEmpty();
  }

  /** Intel's have none. */
  @Test
  void amdsDoublesAddAnOrderedSum() {
    DeviceLimits limits = new DeviceLimits(256, 1 << 30, Set.of(Trait.HOST_MEMORY, Trait.DOUBLES));
    List<Program> programs =
        KernelVariantsTest.launches(limits).stream()
            .map(Launch::program)
            .filter(program -> program.resolve("HAS_DOUBLES").equals("1"))
            .filter(program -> program.resolve("WIDE").equals("1"))
            .toList();
    assertThat(programs).isNotEmpty();
    for (Program program : programs) {
      String code = amd(write(program.source()));
      assertThat(code).contains("v_add_f64").doesNotContain("v_fma_f64");
      assertThat(over(AMD_REGISTERS, code, "vgpr_count:", "registers")).isEmpty();
    }
  }

  @Test
  void aShapeForNvidiaIsOverEachOfThem() {
    DeviceLimits card = new DeviceLimits(256, 1 << 30, Set.of(Trait.MANY_REGISTERS));
    Program program =
        launches("mean radius=3 radius_z=3", PixelType.FLOAT32, card).get(0).program();
    Program network = launches("median radius=5", PixelType.FLOAT32, card).get(0).program();
    assertThat(excesses(program) + " " + excesses(network))
        .contains("registers", "spilled", "private bytes", "scratch");
  }

  private List<String> excesses(Program program) {
    Path source = write(program.source());
    String amd = amd(source);
    String intel = intel(source);
    assertThat(amd).contains(".vgpr_count:");
    assertThat(intel).contains("simd_size:");
    return Stream.of(
            over(AMD_REGISTERS, amd, "vgpr_count:", "registers on AMD"),
            over(0, amd, "vgpr_spill_count:", "spilled on AMD"),
            over(AMD_PRIVATE_BYTES, amd, "private_segment_fixed_size:", "private bytes on AMD"),
            over(
                INTEL_SCRATCH_BYTES,
                intel,
                "(?s)type:\\s+scratch.*?size:",
                "bytes of scratch on Intel"))
        .flatMap(excess -> excess)
        .map(excess -> excess + " in " + program.key())
        .toList();
  }

  private static Stream<String> over(int budget, String report, String label, String what) {
    return Pattern.compile(label + "\\s+(\\d+)")
        .matcher(report)
        .results()
        .map(match -> Integer.parseInt(match.group(1)))
        .filter(figure -> figure > budget)
        .map(figure -> figure + " " + what);
  }

  private static String amd(Path source) {
    return new Command(Provided.path("GPU_FILTERS_CLANG"), "-x", "cl", "-cl-std=CL1.2", "-O3")
        .with("-target", "amdgcn-amd-amdhsa", "-mcpu=gfx90c", "-S", "-o", "-", source)
        .with("--rocm-device-lib-path=" + Provided.path("GPU_FILTERS_ROCM_BITCODE"))
        .output();
  }

  /** The binary holds its report as text. */
  private static String intel(Path source) {
    Path ocloc = Provided.path("GPU_FILTERS_OCLOC");
    new Command(ocloc, "compile", "-file", source, "-device", "tgllp", "--format", "zebin")
        .with("-options", "-cl-std=CL1.2", "-output", "program", "-output_no_suffix")
        .env("LD_LIBRARY_PATH", ocloc.resolveSibling("../lib/x86_64-linux-gnu"))
        .in(source.getParent())
        .output();
    try {
      return Files.readString(source.resolveSibling("program"), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path write(String source) {
    try {
      return Files.writeString(Files.createTempDirectory(folder, "").resolve("program.cl"), source);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
