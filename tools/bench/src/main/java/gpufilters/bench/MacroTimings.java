package gpufilters.bench;

import gpufilters.FilterException;
import gpufilters.benchmark.Comparison;
import gpufilters.benchmark.Spread;
import gpufilters.device.Dispatcher;
import gpufilters.device.Settings;
import gpufilters.engine.Monitor;
import gpufilters.filters.Filters;
import gpufilters.imagej.MenuCommand;
import gpufilters.imagej.builtin.Acceleration;
import gpufilters.options.FilterKind;
import ij.IJ;
import ij.ImagePlus;
import ij.Menus;
import ij.Prefs;
import ij.WindowManager;
import ij.macro.Interpreter;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import net.imagej.patcher.LegacyInjector;

/** Times macros in ImageJ's interpreter: as they are, accelerated, and with our own commands. */
final class MacroTimings {
  static final String OFF = "as it is";
  static final String ON = "accelerated";
  static final String FILTERS_ON = "its filters, accelerated";
  static final String COMMANDS = "our commands";

  private static final int MOST_RUNS = 5;

  /** No more runs start once a macro has taken this long in all. */
  private static final double ENOUGH_MILLIS = 2500;

  private final RunOptions options;
  private final Ours ours;

  private record Runs(Spread whole, Spread filters, ImagePlus result) {}

  /** Patches ImageJ to run without a display. The heap keeps Java's defaults, as users' does. */
  static List<String> jvmFlags() {
    URL jar = LegacyInjector.class.getProtectionDomain().getCodeSource().getLocation();
    return List.of(
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-javaagent:" + Path.of(URI.create(jar.toString())) + "=init");
  }

  MacroTimings(RunOptions options) {
    this.options = options;
    IJ.runPlugIn("ij.IJ.init", "");
    Prefs.setThreads(Runtime.getRuntime().availableProcessors());
    @SuppressWarnings("unchecked")
    Map<String, String> commands = Menus.getCommands();
    for (FilterKind kind : Filters.all()) {
      commands.put(kind.menuLabel(), MenuCommand.class.getName() + "(\"" + kind + "\")");
    }
    ours = new Ours(options.device);
    Settings.setDevice(options.device);
  }

  void run() throws IOException {
    for (MacroCase macro : options.macros()) {
      try {
        options.record(measure(macro).toArray(Result[]::new));
      } catch (FilterException e) {
        options.record(ours.failure(macro.name(), e));
      }
    }
  }

  private List<Result> measure(MacroCase macro) {
    ImagePlus input = macro.generate();
    Result.Subject subject = ours.subject(macro.name(), macro.size().voxels());
    List<Result> rows = new ArrayList<>();
    ImagePlus expected = null;
    if (!options.without.contains(RunOptions.Peer.IMAGEJ)) {
      Acceleration.set(false);
      Runs off = time(macro.macro(), input, null);
      expected = off.result();
      rows.add(subject.measured(OFF, off.whole()));
    }
    Acceleration.set(true);
    Runs on = time(macro.macro(), input, expected);
    Acceleration.lastSteps()
        .lines()
        .filter(line -> line.contains("stayed"))
        .forEach(System.out::println);
    rows.add(subject.measured(ON, on.whole()));
    if (!macro.isStep()) {
      rows.add(subject.measured(FILTERS_ON, on.filters()));
    }
    if (!macro.ours().isEmpty()) {
      // Our own sums of floats may differ from ImageJ's in the last digits.
      boolean isExact = macro.bits() != 32 || !macro.macro().startsWith("Mean");
      rows.add(
          subject.measured(
              COMMANDS, time(macro.ours(), input, isExact ? on.result() : null).whole()));
    }
    return rows;
  }

  /**
   * The first run counts only if it is the only one. Each result must be the expected or the first.
   */
  private Runs time(String lines, ImagePlus input, ImagePlus expected) {
    List<double[]> runs = new ArrayList<>();
    ImagePlus reference = expected;
    double spent = 0;
    boolean mayCompile = Acceleration.isOn();
    while (runs.size() <= MOST_RUNS && (spent < ENOUGH_MILLIS || (mayCompile && runs.size() < 2))) {
      Interpreter interpreter = new Interpreter();
      Interpreter.batchMode = true;
      ImagePlus copy = new ImagePlus("input", input.getStack().duplicate());
      Interpreter.addBatchModeImage(copy);
      WindowManager.setTempCurrentImage(copy);
      long start = System.nanoTime();
      String filters = interpreter.run(MacroCase.code(lines), "");
      double whole = (System.nanoTime() - start) / 1e6;
      if (filters == null || interpreter.wasError()) {
        throw new FilterException("The macro failed: " + lines);
      }
      ImagePlus result = WindowManager.getCurrentImage();
      reference = reference == null ? result : reference;
      check(result, reference, lines);
      runs.add(new double[] {whole, Double.parseDouble(filters)});
      spent += whole;
      Dispatcher.awaitWarming(Monitor.NONE);
      closeAll();
    }
    List<double[]> counted = runs.subList(Math.min(1, runs.size() - 1), runs.size());
    return new Runs(spread(counted, 0), spread(counted, 1), reference);
  }

  private static Spread spread(List<double[]> runs, int figure) {
    return new Spread(runs.stream().mapToDouble(run -> run[figure]).toArray());
  }

  private static void check(ImagePlus result, ImagePlus expected, String lines) {
    Comparison.checkShape(result, Comparison.bounds(expected), expected.getBitDepth());
    if (!IntStream.rangeClosed(1, result.getStackSize())
        .parallel()
        .allMatch(
            n ->
                Objects.deepEquals(
                    result.getStack().getPixels(n), expected.getStack().getPixels(n)))) {
      throw new FilterException("Other pixels came from: " + lines);
    }
  }

  private static void closeAll() {
    for (int id : Interpreter.getBatchModeImageIDs()) {
      Interpreter.removeBatchModeImage(Interpreter.getBatchModeImage(id));
    }
    WindowManager.setTempCurrentImage(null);
  }
}
