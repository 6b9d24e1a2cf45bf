package gpufilters.benchmark;

import gpufilters.device.Dispatcher;
import gpufilters.engine.Cancellation;
import gpufilters.engine.Monitor;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.imagej.stack.ImageFilter;
import gpufilters.imagej.stack.SavedSettings;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.Prefs;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** "What does my card gain?", answered in a few seconds. */
public final class QuickBenchmark {
  private static final double SECONDS_PER_FIGURE = 0.04;

  private final String device;
  private final Monitor monitor;
  private final Cancellation cancellation;
  private final Stopwatch stopwatch = new Stopwatch(SECONDS_PER_FIGURE);

  private QuickBenchmark(String device, Monitor monitor) {
    this.device = device;
    this.monitor = monitor;
    cancellation = new Cancellation(monitor);
  }

  /**
   * Returns a report for a fixed-width font. A result that differs from ImageJ's throws a
   * FilterException, and cancelling throws a CancellationException.
   *
   * @param device a value of the device key, or null for the saved one
   */
  public static String run(String device, Monitor monitor) {
    SavedSettings.load();
    String engines = Dispatcher.names(device);
    StringBuilder report = new StringBuilder();
    report.append("GPU Filters on ").append(engines).append('\n');
    report.append("ImageJ on ").append(Prefs.getThreads()).append(" threads\n\n");
    report.append(row("Filter", "Image", "ImageJ, ms", "GPU Filters, ms", "Gain"));
    List<Supplier<String>> trials = new QuickBenchmark(device, monitor).trials();
    for (int i = 0; i < trials.size(); i++) {
      monitor.progress(i / (double) trials.size());
      report.append(trials.get(i).get());
    }
    monitor.progress(1);
    return report
        + "\nEach time is from an image to a new one, once warm. Every result was checked against"
        + "\nImageJ's. Stacks and larger radii usually gain more.\n";
  }

  /** The dearer the filter, the smaller its image, so that ImageJ needs about a second at most. */
  private List<Supplier<String>> trials() {
    return Arrays.asList(
        () -> measure("Gaussian, sigma 2", "gaussian sigma=2", PixelType.UINT16, 2048),
        () -> measure("Gaussian, sigma 20", "gaussian sigma=20", PixelType.FLOAT32, 2048),
        () -> measure("Mean, radius 10", "box radius=10 shape=disc", PixelType.FLOAT32, 2048),
        () -> measure("Median, radius 2", "median radius=2", PixelType.UINT16, 2048),
        () -> measure("Median, radius 10", "median radius=10", PixelType.UINT16, 1024),
        () -> measure("Convolve, 15x15", "convolve side=15", PixelType.FLOAT32, 1024));
  }

  private String measure(String title, String step, PixelType type, int side) {
    List<TimedStep> steps = Collections.singletonList(new TimedStep(step));
    ImagePlus image = Scene.BLOBS.image(Region.ofSize(side, side, 1), type);
    AtomicReference<ImagePlus> expected = new AtomicReference<>();
    double theirs = stopwatch.time(() -> inImageJ(image, steps), expected::set).median();

    Options options = TimedStep.toOptions(steps, device);
    Comparison comparison = new Comparison(steps, "ImageJ");
    Monitor quiet = monitor.withProgress(fraction -> {});
    // The first call compiles.
    ImageFilter.run(image, options, quiet);
    Dispatcher.awaitWarming(quiet);
    double ours =
        stopwatch
            .time(
                () -> ImageFilter.run(image, options, quiet),
                output -> comparison.check(output, expected.get()))
            .median();

    String size = side + "x" + side + " " + image.getBitDepth() + "-bit";
    return row(title, size, decimal(theirs), decimal(ours), decimal(theirs / ours) + "x");
  }

  /** Esc makes ImageJ's filters return early, and such an output must not become the reference. */
  private ImagePlus inImageJ(ImagePlus image, List<TimedStep> steps) {
    ImagePlus output = ImageJFilters.apply(image, steps);
    cancellation.check();
    return output;
  }

  private static String row(String filter, String image, String theirs, String ours, String gain) {
    return String.format(Locale.ROOT, "%-20s%-18s%12s%17s%9s\n", filter, image, theirs, ours, gain);
  }

  private static String decimal(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }
}
