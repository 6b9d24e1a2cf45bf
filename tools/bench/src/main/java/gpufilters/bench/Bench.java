package gpufilters.bench;

import gpufilters.FilterException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The benchmark's command line. */
@Command(
    name = "gpu-filters bench",
    description = "Times GPU Filters beside its peers. A wrong pixel of ours fails the run.",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  bench --images DIR --python tools/bench/peers.py",
      "  bench --cases 'median-(5|25)-u16' --without imagej,clij2",
      "  bench --device java --scale 0.25"
    })
public final class Bench implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private RunOptions options;

  @Option(
      names = "--python",
      paramLabel = "SCRIPT",
      description = "Time CuPy and OpenCV too, with this peers.py and the python3 on the PATH.")
  private Path python;

  @Option(names = "--part", hidden = true)
  private Part part;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    // ImageJ's thread pool would keep the JVM alive.
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Bench())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              if (failure instanceof NoSuchFileException) {
                command.getErr().println("There is no file or folder " + failure.getMessage());
              } else if (failure instanceof FilterException) {
                command.getErr().println(failure.getMessage());
              } else {
                throw failure;
              }
              return 1;
            });
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (part != null) {
      measure();
      return 0;
    }
    if (options.cases().isEmpty()
        && RunOptions.SPECIAL_CASES.stream().noneMatch(options::selects)
        && options.macros().isEmpty()) {
      List<String> names = Case.read(options.caseFile, 1).stream().map(Case::name).toList();
      throw usage(
          "--cases matches none of "
              + names
              + " and "
              + RunOptions.SPECIAL_CASES
              + ", nor any macro-...");
    }
    if (python != null && !Files.isRegularFile(python)) {
      throw new NoSuchFileException(python.toString());
    }
    start().all(python);
    return report();
  }

  @Command(
      description = "Filters a 30,000 x 30,000 plane and 4.4 billion voxels, in 27 GB of heap.")
  int large() throws IOException, InterruptedException {
    if (part != null) {
      measure();
      return 0;
    }
    start().large();
    return report();
  }

  @Command(description = "Makes the tables and the plot again, from results.csv in --out.")
  int report() throws IOException {
    Results results = Results.read(options.csv());
    List<Case> cases = Case.read(options.caseFile, 1);
    String text = TextTable.of(results) + "\n" + new Targets(cases, results).text();
    Files.writeString(options.out.resolve("report.txt"), text);
    Plot.save(cases, results, options.out.resolve("radius.png"));
    spec.commandLine().getOut().println("\n" + text);
    return results.ours().stream().anyMatch(Result::isFailure) ? 1 : 0;
  }

  private Run start() throws IOException {
    if (!(options.scale > 0 && options.seconds > 0)) {
      throw usage("--scale and --seconds must be above 0");
    }
    Files.createDirectories(options.out);
    Results.create(options.csv());
    return new Run(options, new PartJvm(spec.commandLine().getParseResult().originalArgs()));
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  private void measure() throws IOException {
    switch (part) {
      case FILTERS -> new FilterTimings(options).run();
      case COMPILE -> new Startup(options).compile();
      case EMPTY_CACHES -> new Startup(options).emptyCaches();
      case FIRST_IN_JAVA -> new Startup(options).inJava();
      case FIRST_CALL -> new Startup(options).firstCall();
      case HEAP -> new Startup(options).heap();
      case IMAGE_KINDS -> new ImageKinds(options).run();
      case MACROS -> new MacroTimings(options).run();
      case LARGE -> LargeImages.run(options);
      case CLIJ2 -> Clij2Timings.run(options);
    }
  }
}
