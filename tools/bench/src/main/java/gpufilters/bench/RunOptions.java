package gpufilters.bench;

import gpufilters.benchmark.Stopwatch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** What to measure and where the figures go. Every JVM of a run gets the same options. */
final class RunOptions {
  static final List<String> SPECIAL_CASES =
      List.of(Startup.COMPILE, Startup.FIRST_CALL, Startup.HEAP, ImageKinds.NAME);

  @Option(
      names = "--device",
      scope = ScopeType.INHERIT,
      defaultValue = "${env:GPU_FILTERS_DEVICE:-auto}",
      description = "auto, gpu, opencl, java, an index or part of a name (${DEFAULT-VALUE}).")
  String device;

  @Option(
      names = "--scale",
      scope = ScopeType.INHERIT,
      description = "A factor on each image's width and height: 0.25 suits a small machine.")
  double scale = 1;

  @Option(
      names = "--out",
      scope = ScopeType.INHERIT,
      paramLabel = "DIR",
      description = "Gets results.csv, report.txt and radius.png (${DEFAULT-VALUE}).")
  Path out = Path.of("target", "bench");

  @Option(
      names = "--cases",
      scope = ScopeType.INHERIT,
      paramLabel = "REGEX",
      description =
          "Only cases with this in their name. compile, first-call, heap, imglib2 and macro are cases too.")
  Pattern pattern = Pattern.compile("");

  @Option(
      names = "--case-file",
      scope = ScopeType.INHERIT,
      paramLabel = "CSV",
      description = "Other cases, in the form of the built-in cases.csv.")
  Path caseFile;

  @Option(
      names = "--seconds",
      description = "Warm up each figure for this long, and time it as long (${DEFAULT-VALUE}).")
  double seconds = 0.1;

  @Option(
      names = "--images",
      paramLabel = "DIR",
      description = "Check each filter on these TIFF and PNG images too.")
  Path images;

  @Option(
      names = "--fiji",
      paramLabel = "DIR",
      description = "Time a Dataset and NumPy's storage too, with the jars of this Fiji.")
  Path fiji;

  @Option(
      names = "--without",
      split = ",",
      paramLabel = "PEER",
      description = "Leave out imagej, clij2 or both.")
  List<Peer> without = List.of();

  /** The peers that run in Java. */
  enum Peer {
    IMAGEJ,
    CLIJ2
  }

  boolean selects(String name) {
    return pattern.matcher(name).find();
  }

  List<Case> cases() throws IOException {
    return Case.read(caseFile, scale).stream().filter(one -> selects(one.name())).toList();
  }

  /** Only a pattern that is empty or says macro selects any, since they share the cases' names. */
  List<MacroCase> macros() throws IOException {
    boolean wanted = pattern.pattern().isEmpty() || pattern.pattern().contains("macro");
    return MacroCase.all(scale).stream().filter(one -> wanted && selects(one.name())).toList();
  }

  Stopwatch stopwatch() {
    return new Stopwatch(seconds);
  }

  Path csv() {
    return out.resolve("results.csv");
  }

  /** Saves and shows figures at once, so that a run that is cut short still leaves them. */
  void record(Result... rows) throws IOException {
    StringBuilder line =
        new StringBuilder(rows[0].subject().name() + " " + rows[0].subject().contestant() + ":");
    for (Result row : rows) {
      Results.append(csv(), row);
      line.append("  ");
      line.append(
          row.runs() > 0 ? row.measure() + " " + TextTable.number(row.median()) : row.note());
    }
    System.out.println(line);
  }
}
