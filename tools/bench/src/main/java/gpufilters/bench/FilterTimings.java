package gpufilters.bench;

import gpufilters.FilterException;
import gpufilters.benchmark.Comparison;
import gpufilters.benchmark.Spread;
import gpufilters.benchmark.Stopwatch;
import gpufilters.device.Settings;
import gpufilters.engine.Parallel;
import ij.ImagePlus;
import ij.ImageStack;
import ij.Prefs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** Times each case in ImageJ and in GPU Filters, beside the floors, and checks our outputs. */
final class FilterTimings {
  private final RunOptions options;
  private final Stopwatch stopwatch;
  private final Ours ours;
  private final OtherImages otherImages;
  private final Map<Case.Input, Spread> roundTrips = new HashMap<>();
  private final Map<Case.Input, Spread> floatRoundTrips = new HashMap<>();
  private final Map<Case.Input, Spread> clones = new HashMap<>();

  FilterTimings(RunOptions options) throws IOException {
    this.options = options;
    stopwatch = options.stopwatch();
    ours = new Ours(options.device);
    otherImages = new OtherImages(options.images);
  }

  void run() throws IOException {
    Prefs.setThreads(Runtime.getRuntime().availableProcessors());
    LastInput inputs = new LastInput();
    for (Case benchCase : options.cases()) {
      ImagePlus image = inputs.get(benchCase.input());
      Checker checker = new Checker(image, benchCase.steps(), timeImageJ(benchCase, image));
      try {
        List<Result> rows = timeOurs(benchCase, image, checker);
        checkOtherImages(benchCase);
        options.record(rows.toArray(Result[]::new));
      } catch (RuntimeException e) {
        options.record(ours.failure(benchCase.name(), e));
      }
    }
  }

  /** Returns ImageJ's output, or null if it did not run. */
  private ImagePlus timeImageJ(Case benchCase, ImagePlus image) throws IOException {
    if (!benchCase.hasPeers() || options.without.contains(RunOptions.Peer.IMAGEJ)) {
      return null;
    }
    String threads = Prefs.getThreads() + " threads";
    long pixels = benchCase.input().size().voxels();
    Result.Subject subject =
        new Result.Subject(benchCase.name(), Result.IMAGEJ, threads, false, pixels);
    AtomicReference<ImagePlus> output = new AtomicReference<>();
    if (!benchCase.steps().stream().allMatch(ImageJCommands::has)) {
      options.record(subject.absent(Result.NO_SUCH_FILTER));
    } else if (benchCase.leftOut().contains(Result.IMAGEJ)) {
      options.record(subject.absent(Result.LEFT_OUT));
    } else {
      Spread time =
          stopwatch.time(() -> ImageJCommands.apply(image, benchCase.steps()), output::set);
      options.record(subject.measured(Result.END_TO_END, time));
    }
    return output.get();
  }

  private List<Result> timeOurs(Case benchCase, ImagePlus image, Checker checker) {
    Result.Subject subject;
    Spread endToEnd;
    Ours.Call call = new Ours.Call(benchCase.steps(), options.device);
    Settings.setMemoryBudget((long) (benchCase.budget() * benchCase.input().bytes()));
    try {
      subject = ours.subject(benchCase.name(), call.applyWarm(image));
      endToEnd = stopwatch.time(() -> call.apply(image), checker::check);
    } finally {
      Settings.setMemoryBudget(0);
    }
    List<Result> rows = new ArrayList<>(List.of(subject.measured(Result.END_TO_END, endToEnd)));
    Result.Subject device = ours.subject(benchCase.name(), benchCase.input().size().voxels());
    if (benchCase.budget() == 0) {
      Spread floor =
          roundTrips.computeIfAbsent(benchCase.input(), input -> roundTrip(image, false));
      rows.add(device.measured(Result.ROUND_TRIP, floor));
      if (benchCase.widens()) {
        floor = floatRoundTrips.computeIfAbsent(benchCase.input(), input -> roundTrip(image, true));
        rows.add(device.measured(Result.FLOAT_ROUND_TRIP, floor));
      }
      if (ours.hasKernels()) {
        int runs = stopwatch.runsFor(endToEnd.median());
        rows.add(
            device.measured(Result.KERNEL, ours.timeKernel(call, image, runs, checker::check)));
        rows.add(device.measured(Result.DEVICE_COPY, ours.timeCopy(benchCase.input().bytes())));
      } else {
        floor = clones.computeIfAbsent(benchCase.input(), input -> timeClone(image));
        rows.add(device.measured(Result.CLONE, floor));
        rows.add(device.measured(Result.GARBAGE, Garbage.of(() -> call.apply(image))));
      }
    }
    return rows;
  }

  /** The least that any filter in Java must do: a new array for each plane, and one copy. */
  private Spread timeClone(ImagePlus image) {
    Object[] planes = Arrays.copyOf(image.getStack().getImageArray(), image.getStackSize());
    return stopwatch.time(
        () -> {
          Object[] copies = new Object[planes.length];
          Parallel.forEach(planes.length, z -> copies[z] = cloned(planes[z]));
          return copies;
        },
        copies -> {});
  }

  private static Object cloned(Object plane) {
    if (plane instanceof byte[] bytes) {
      return bytes.clone();
    }
    return plane instanceof short[] shorts ? shorts.clone() : ((float[]) plane).clone();
  }

  private Spread roundTrip(ImagePlus image, boolean toFloat) {
    Comparison unchanged = new Comparison(List.of(), "the round trip's input");
    ImagePlus expected = toFloat ? inFloat(image) : image;
    ours.roundTrip(image, toFloat);
    return stopwatch.time(
        () -> ours.roundTrip(image, toFloat), output -> unchanged.check(output, expected));
  }

  private static ImagePlus inFloat(ImagePlus image) {
    ImageStack stack = new ImageStack(image.getWidth(), image.getHeight());
    for (int n = 1; n <= image.getStackSize(); n++) {
      stack.addSlice(image.getStack().getProcessor(n).convertToFloat());
    }
    return new ImagePlus(image.getTitle(), stack);
  }

  private void checkOtherImages(Case benchCase) {
    // A variant of another case has the same filter, unless it is a chain.
    if (!benchCase.hasPeers() && benchCase.steps().size() == 1) {
      return;
    }
    Ours.Call call = new Ours.Call(benchCase.steps(), options.device);
    for (ImagePlus image : otherImages.suiting(benchCase)) {
      try {
        new SpotChecks(image, benchCase.steps()).check(call.applyWarm(image));
      } catch (FilterException e) {
        throw new FilterException("On " + image.getTitle() + ": " + e.getMessage(), e);
      }
    }
  }
}
