package gpufilters.bench;

import static gpufilters.bench.Result.CLIJ2;
import static gpufilters.bench.Result.CLONE;
import static gpufilters.bench.Result.CUPY;
import static gpufilters.bench.Result.DEVICE_COPY;
import static gpufilters.bench.Result.END_TO_END;
import static gpufilters.bench.Result.FLOAT_ROUND_TRIP;
import static gpufilters.bench.Result.GARBAGE;
import static gpufilters.bench.Result.IMAGEJ;
import static gpufilters.bench.Result.KERNEL;
import static gpufilters.bench.Result.OPENCV;
import static gpufilters.bench.Result.OURS;
import static gpufilters.bench.Result.ROUND_TRIP;

import gpufilters.benchmark.Spread;
import gpufilters.benchmark.TimedStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** The project's speed targets, held against the figures of one run. */
final class Targets {
  private static final List<String> VOLUMES =
      List.of("gauss-2-3d", "box-2-3d", "median-2-3d", "median-temporal");

  private static final List<String> SLOW_IN_IMAGEJ =
      List.of("background-10-stack", "outliers-5-stack", "tophat-15-stack");

  /** A first call that is slower than the second by less than this compiled nothing. */
  private static final double NO_COMPILING_MILLIS = 30;

  private final List<Case> cases;
  private final Results results;
  private final boolean gpu;
  private final List<Target> targets = new ArrayList<>();

  Targets(List<Case> cases, Results results) {
    this.cases = cases;
    this.results = results;
    gpu = results.ours().stream().anyMatch(row -> row.subject().gpu());
    faster(IMAGEJ, END_TO_END, 1, names(one -> true));
    if (gpu) {
      endToEnd();
      kernels();
      growth();
      startup();
      Predicate<Case> stack = one -> one.name().endsWith("-stack");
      aboveFloor(END_TO_END, ROUND_TRIP, 2, otherNames(stack.and(one -> !one.widens())));
      for (String floor : List.of(ROUND_TRIP, FLOAT_ROUND_TRIP)) {
        aboveFloor(END_TO_END, floor, 2, otherNames(stack.and(Case::widens)));
      }
    } else {
      faster(IMAGEJ, END_TO_END, 8, List.of("median-5-u16"));
      faster(IMAGEJ, END_TO_END, 40, List.of("median-25-u16"));
      faster(IMAGEJ, END_TO_END, 5, SLOW_IN_IMAGEJ);
      Predicate<Case> rest = one -> !SLOW_IN_IMAGEJ.contains(one.name());
      faster(IMAGEJ, END_TO_END, 1, otherNames(rest.and(one -> ImageJCommands.has(one.first()))));
      javaEngine();
    }
    firstCalls();
    targets.addAll(MacroTargets.of(results, gpu));
    Map<String, Double> kinds = rows(ImageKinds.NAME, "");
    double imagePlus = kinds.getOrDefault(ImageKinds.IMAGE_PLUS, Double.NaN);
    limit(
        "ImgLib2 image / ImagePlus",
        gpu ? 1.5 : 1.3,
        each(ImageKinds.OTHERS, kind -> kinds.getOrDefault(kind, Double.NaN) / imagePlus));
  }

  String text() {
    StringBuilder text = new StringBuilder(gpu ? "Targets on a GPU" : "Targets without a GPU");
    text.append(" (! marks a miss)\n");
    targets.stream().filter(Target::isMeasured).forEach(one -> text.append(one.text() + "\n"));
    long rest = targets.stream().filter(one -> !one.isMeasured()).count();
    return text
        + (rest == 0 ? "" : rest + " of " + targets.size() + " targets were not measured\n");
  }

  private void javaEngine() {
    List<String> light =
        List.of("gauss-2-stack", "gauss-20-stack", "mask-5-stack", "median-1-stack");
    faster(OPENCV, END_TO_END, 1.5, light);
    faster(OPENCV, END_TO_END, 1, List.of("mask-63-f32", "mask-255-f32"));
    relative(END_TO_END, "side 63", 3, "-255-", "-63-", List.of("mask-255-f32"));
    aboveFloor(END_TO_END, CLONE, 2.5, List.of("gauss-2-stack"));
    Map<String, Double> shares = new LinkedHashMap<>();
    cases.forEach(one -> shares.put(one.name(), garbageShare(one)));
    limit("garbage / the image's size", 0.25, shares);
  }

  /** The run may have been scaled, so the size is that of the row. */
  private double garbageShare(Case one) {
    return results
        .find(one.name(), OURS, GARBAGE)
        .map(row -> row.median() * 1e6 / row.subject().pixels() / one.input().type().bytes())
        .orElse(Double.NaN);
  }

  private void endToEnd() {
    Predicate<Case> large = one -> isCheap(one) && !one.name().equals("gauss-2-small");
    aboveFloor(END_TO_END, ROUND_TRIP, 1.5, names(Targets::isCheap));
    faster(CLIJ2, END_TO_END, 8, names(large.and(one -> one.input().size().depth() > 1)));
    faster(CLIJ2, END_TO_END, 4, names(large.and(one -> one.input().size().depth() == 1)));
    List<String> radius10 = List.of("median-10-u8", "median-10-u16", "median-10-f32");
    faster(IMAGEJ, END_TO_END, 80, radius10);
    faster(CLIJ2, END_TO_END, 40, radius10);
    faster(IMAGEJ, END_TO_END, 500, List.of("median-25-u16"));
    faster(IMAGEJ, END_TO_END, 300, List.of("mask-63-f32"));
    faster(IMAGEJ, END_TO_END, 4, List.of("gauss-2-small"));
    faster(CLIJ2, END_TO_END, 4, List.of("gauss-2-small"));
    faster(CUPY, END_TO_END, 1, names(one -> true));
    aboveFloor(END_TO_END, ROUND_TRIP, 2, VOLUMES);
    faster(CLIJ2, END_TO_END, 6, VOLUMES);
    faster(IMAGEJ, END_TO_END, 100, List.of("median-10-3d"));
  }

  private static boolean isCheap(Case one) {
    TimedStep step = one.first();
    double largest =
        switch (step.kind()) {
          case MEDIAN -> 5;
          case CONVOLVE -> 15;
          default -> Double.POSITIVE_INFINITY;
        };
    return !one.is3D() && step.size() <= largest;
  }

  private void kernels() {
    List<String> lightest =
        List.of("gauss-2-f32", "box-2-f32", "mask-5-f32", "median-1-stack", "median-1-u16");
    aboveFloor(KERNEL, DEVICE_COPY, 3, lightest);
    Predicate<Case> wide =
        one -> one.first().kind() == TimedStep.Kind.MEDIAN && one.first().size() >= 5;
    faster(CUPY, KERNEL, 3, names(wide.negate()));
    faster(CUPY, KERNEL, 20, names(wide));
    rate("median-25-u16", 5);
    rate("median-25-two-level", 1);
    rate("median-100-u16", 1);
    rate("median-100-two-level", 0.5 / 3);
  }

  private void growth() {
    for (String measure : List.of(KERNEL, END_TO_END)) {
      relative(measure, "size 10", 2, "-100-", "-10-", List.of("gauss-100-f32", "box-100-f32"));
    }
    List<String> tenfold = List.of("gauss-2-u16-x10", "median-5-u16-x10");
    relative(END_TO_END, "a tenth of the pixels", 11, "-x10", "", tenfold);
    List<String> tiled = cases.stream().filter(one -> one.budget() > 0).map(Case::name).toList();
    relative(END_TO_END, "untiled", 1.5, "-tiled", "", tiled);
    relative(END_TO_END, "its first step", 1.3, "chain", "median-1", List.of("chain-stack"));
  }

  private void firstCalls() {
    Map<String, Double> ratios = new LinkedHashMap<>();
    ratios.put("first filter", coldOverJava(""));
    ratios.put("second filter", coldOverJava(Startup.SECOND));
    limit("first use with empty caches / the Java engine's", 1.25, ratios);
  }

  private double coldOverJava(String which) {
    return ours(Startup.FIRST_CALL, Startup.EMPTY + which)
        / ours(Startup.FIRST_CALL, Startup.IN_JAVA + which);
  }

  private void startup() {
    limit("ms for the first call", 1000, rows(Startup.FIRST_CALL, Startup.CACHED));
    limit("ms compiling for a new size", 1000, rows(Startup.COMPILE, Startup.NEW_SIZE));
    for (String label : List.of(Startup.NEW_SIGMA, Startup.NEW_VALUES)) {
      double[] all = rows(Startup.COMPILE, label).values().stream().mapToDouble(ms -> ms).toArray();
      double usual = all.length == 0 ? Double.NaN : new Spread(all).median();
      limit("usual ms compiling", NO_COMPILING_MILLIS, Map.of(label.replace(": ", ""), usual));
    }
    limit("MB of heap beyond input and output", 64, rows(Startup.HEAP, ""));
  }

  private void faster(String peer, String measure, double times, List<String> names) {
    List<String> possible = names.stream().filter(name -> !cannotRun(peer, name)).toList();
    ToDoubleFunction<String> gain =
        name -> results.median(name, peer, measure) / ours(name, measure);
    targets.add(new Target(measure + ", " + peer + " / ours", false, times, each(possible, gain)));
  }

  private boolean cannotRun(String peer, String name) {
    String note = results.find(name, peer, END_TO_END).map(Result::note).orElse("");
    return note.equals(Result.NO_SUCH_FILTER) || note.equals(Result.REFUSES);
  }

  private void aboveFloor(String measure, String floor, double times, List<String> names) {
    limit(measure + " / " + floor, times, each(names, n -> ours(n, measure) / ours(n, floor)));
  }

  private void rate(String name, double gigapixelsPerSecond) {
    double rate =
        results
            .find(name, OURS, KERNEL)
            .map(row -> row.subject().pixels() / row.median() / 1e6)
            .orElse(Double.NaN);
    targets.add(new Target("kernel Gpixel/s", false, gigapixelsPerSecond, Map.of(name, rate)));
  }

  /** Compares each case with the one whose name has a part replaced. */
  private void relative(
      String measure, String base, double times, String part, String inBase, List<String> names) {
    ToDoubleFunction<String> ratio =
        name -> ours(name, measure) / ours(name.replace(part, inBase), measure);
    limit(measure + " / " + base, times, each(names, ratio));
  }

  private void limit(String what, double bound, Map<String, Double> figures) {
    targets.add(new Target(what, true, bound, figures));
  }

  private double ours(String name, String measure) {
    return results.median(name, OURS, measure);
  }

  /** Among the cases of the basic filters. */
  private List<String> names(Predicate<Case> test) {
    return allNames(one -> one.isBasic() && test.test(one));
  }

  private List<String> otherNames(Predicate<Case> test) {
    return allNames(one -> !one.isBasic() && test.test(one));
  }

  private List<String> allNames(Predicate<Case> test) {
    return cases.stream().filter(Case::hasPeers).filter(test).map(Case::name).toList();
  }

  private Map<String, Double> rows(String name, String measureStart) {
    Map<String, Double> figures = new LinkedHashMap<>();
    for (Result row : results.ours()) {
      if (row.subject().name().equals(name) && row.measure().startsWith(measureStart)) {
        figures.put(row.measure().replace(Startup.NEW_SIZE, ""), row.median());
      }
    }
    return figures;
  }

  private static Map<String, Double> each(List<String> names, ToDoubleFunction<String> figure) {
    Map<String, Double> figures = new LinkedHashMap<>();
    names.forEach(name -> figures.put(name, figure.applyAsDouble(name)));
    return figures;
  }
}
