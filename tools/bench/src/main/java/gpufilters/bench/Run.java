package gpufilters.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** Starts the processes of one run, one at a time, and notes those that die. */
final class Run {
  private static final int PYTHON_MINUTES = 8;

  private final RunOptions options;
  private final PartJvm jvm;

  Run(RunOptions options, PartJvm jvm) {
    this.options = options;
    this.jvm = jvm;
  }

  /** The Python peers are left out if their script is null. */
  void all(Path python) throws IOException, InterruptedException {
    List<Case> cases = options.cases();
    if (!cases.isEmpty() && !start(Part.FILTERS, List.of(), Map.of())) {
      return;
    }
    if (options.selects(Startup.FIRST_CALL)) {
      startWithEmptyCaches(Part.EMPTY_CACHES, Part.FIRST_CALL);
      if (Ours.isAuto(options.device)) {
        start(Part.FIRST_IN_JAVA, List.of(), Map.of());
      }
    }
    if (options.selects(Startup.COMPILE)) {
      startWithEmptyCaches(Part.COMPILE);
    }
    if (options.selects(Startup.HEAP)) {
      start(Part.HEAP, Startup.heapFlags(options.scale), Map.of());
    }
    if (options.selects(ImageKinds.NAME)) {
      start(Part.IMAGE_KINDS, List.of(), Map.of());
    }
    if (!options.macros().isEmpty()) {
      start(Part.MACROS, MacroTimings.jvmFlags(), Map.of());
    }
    if (cases.stream().anyMatch(Case::hasPeers)) {
      boolean usedOpenCl =
          Results.read(options.csv()).ours().stream().anyMatch(row -> !row.subject().ranInJava());
      if (usedOpenCl && !options.without.contains(RunOptions.Peer.CLIJ2)) {
        start(Part.CLIJ2, List.of(), Map.of());
      }
      if (python != null) {
        startPython(python);
      }
    }
  }

  void large() throws IOException, InterruptedException {
    start(Part.LARGE, LargeImages.heapFlags(options.scale), Map.of());
  }

  /** The first JVM fills the caches, ours and the drivers', and any other starts from them. */
  private void startWithEmptyCaches(Part... parts) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("gpu-filters-bench");
    try {
      Map<String, String> caches =
          Map.of(
              "GPU_FILTERS_CACHE", folder.resolve("ours").toString(),
              "XDG_CACHE_HOME", folder.resolve("cache").toString(),
              "CUDA_CACHE_PATH", folder.resolve("cuda").toString(),
              "POCL_CACHE_DIR", folder.resolve("pocl").toString());
      for (Part part : parts) {
        if (!start(part, List.of(), caches)) {
          return;
        }
      }
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private void startPython(Path script) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "python3",
                script.toString(),
                options.csv().toString(),
                "--cases=" + options.pattern,
                "--scale=" + options.scale,
                "--seconds=" + options.seconds));
    if (options.caseFile != null) {
      command.add("--case-file=" + options.caseFile);
    }
    System.out.println("Timing CuPy and OpenCV");
    ended("peers.py", "python", PartJvm.await(new ProcessBuilder(command), PYTHON_MINUTES));
  }

  private boolean start(Part part, List<String> flags, Map<String, String> environment)
      throws IOException, InterruptedException {
    String name = part.name().toLowerCase(Locale.ROOT) + " JVM";
    String contestant = part == Part.CLIJ2 ? Result.CLIJ2 : Result.OURS;
    return ended(name, contestant, jvm.run(part, flags, environment));
  }

  private boolean ended(String name, String contestant, int status) throws IOException {
    if (status != 0) {
      Result.Subject process = new Result.Subject(name, contestant, "", false, 0);
      options.record(process.failed("it ended with status " + status));
    }
    return status == 0;
  }
}
