package gpufilters.bench;

import gpufilters.FilterException;
import gpufilters.benchmark.Scene;
import gpufilters.benchmark.Spread;
import gpufilters.benchmark.TimedStep;
import gpufilters.device.Dispatcher;
import gpufilters.engine.Monitor;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.ImagePlus;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.List;

/** What warm runs hide: the first call, compiling, and the heap. Each runs in a new JVM. */
final class Startup {
  static final String COMPILE = "compile";
  static final String FIRST_CALL = "first-call";
  static final String HEAP = "heap";

  static final String CACHED = "kernels on disk";
  static final String EMPTY = "empty caches";
  static final String IN_JAVA = "Java engine";
  static final String SECOND = ", second filter";
  static final String NEW_SIZE = "new size: ";
  static final String NEW_SIGMA = "new sigma: ";
  static final String NEW_VALUES = "new values: ";

  private static final String FIRST_STEP = "gaussian sigma=2";
  private static final String SECOND_STEP = "median radius=2";
  private static final List<String> NEW_SIZES =
      List.of(
          "median radius=2",
          "median radius=4",
          "median radius=5",
          "median radius=17",
          "box radius=3",
          "convolve side=7",
          "convolve side=21");
  private static final List<String> NEW_SIGMAS = List.of("1.3", "1.9", "2.6", "3.7", "5.2");
  private static final List<String> HEAP_CASES =
      List.of("gauss-2-stack", "median-25-u16", "median-2-3d");

  /** Large enough for the largest networks, which take longest to compile. */
  private static final int SIDE = 4096;

  private final RunOptions options;

  Startup(RunOptions options) {
    this.options = options;
  }

  /** Small thread-local buffers and a young generation with room keep the heap's figures exact. */
  static List<String> heapFlags(double scale) {
    String heap = PartJvm.heapFor((long) (scale * scale * (2L << 30)));
    List<String> flags = new ArrayList<>(List.of("-Xms" + heap, "-Xmx" + heap));
    flags.addAll(List.of("-XX:+UseSerialGC", "-XX:NewRatio=1"));
    flags.addAll(List.of("-XX:TLABSize=64k", "-XX:-ResizeTLAB"));
    return flags;
  }

  void firstCall() throws IOException {
    firstCall(CACHED, FIRST_STEP, options.device);
  }

  void emptyCaches() throws IOException {
    firstCall(EMPTY, FIRST_STEP, options.device);
    firstCall(EMPTY + SECOND, SECOND_STEP, options.device);
  }

  void inJava() throws IOException {
    firstCall(IN_JAVA, FIRST_STEP, "java");
    firstCall(IN_JAVA + SECOND, SECOND_STEP, "java");
  }

  private void firstCall(String measure, String step, String device) throws IOException {
    ImagePlus image = plane(PixelType.UINT16);
    List<TimedStep> steps = Case.steps(step);
    long start = System.nanoTime();
    ImagePlus output = new Ours.Call(steps, device).apply(image);
    double millis = (System.nanoTime() - start) / 1e6;
    Dispatcher.awaitWarming(Monitor.NONE);
    record(FIRST_CALL, measure, millis, image, steps, output);
  }

  /** Needs empty caches. The first call, which also opens the device, is not counted. */
  void compile() throws IOException {
    new Ours.Call(Case.steps(FIRST_STEP), waiting()).apply(plane(PixelType.UINT16));
    for (String step : NEW_SIZES) {
      firstUse(NEW_SIZE, step);
    }
    for (String sigma : NEW_SIGMAS) {
      firstUse(NEW_SIGMA, "gaussian sigma=" + sigma);
    }
    for (int seed = 1; seed <= 3; seed++) {
      firstUse(NEW_VALUES, "convolve side=7 seed=" + seed);
    }
  }

  private String waiting() {
    return new Ours(options.device).waiting(options.device);
  }

  /** Records how much longer the first call takes than the second. */
  private void firstUse(String label, String text) throws IOException {
    List<TimedStep> steps = Case.steps(text);
    boolean mask = steps.get(0).kind() == TimedStep.Kind.CONVOLVE;
    ImagePlus image = plane(mask ? PixelType.FLOAT32 : PixelType.UINT16);
    Ours.Call call = new Ours.Call(steps, waiting());
    long start = System.nanoTime();
    ImagePlus output = call.apply(image);
    long between = System.nanoTime();
    call.apply(image);
    double extraMillis = ((between - start) - (System.nanoTime() - between)) / 1e6;
    record(COMPILE, label + text, extraMillis, image, steps, output);
  }

  /** Records the heap's growth during a call, less the output. Garbage counts, so it is a bound. */
  void heap() throws IOException {
    List<MemoryPoolMXBean> pools =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .toList();
    for (Case benchCase : Case.read(null, options.scale)) {
      if (HEAP_CASES.contains(benchCase.name())) {
        ImagePlus image = benchCase.input().generate();
        Ours.Call call = new Ours.Call(benchCase.steps(), options.device);
        call.applyWarm(image);
        System.gc();
        pools.forEach(MemoryPoolMXBean::resetPeakUsage);
        long before = peakBytes(pools);
        ImagePlus output = call.apply(image);
        double megabytes = (peakBytes(pools) - before - benchCase.input().bytes()) / 1e6;
        record(HEAP, benchCase.name(), megabytes, image, benchCase.steps(), output);
      }
    }
  }

  private static long peakBytes(List<MemoryPoolMXBean> pools) {
    return pools.stream().mapToLong(pool -> pool.getPeakUsage().getUsed()).sum();
  }

  private ImagePlus plane(PixelType type) {
    int side = Case.scaled(SIDE, options.scale);
    return Scene.BLOBS.image(Region.ofSize(side, side, 1), type);
  }

  private void record(
      String name, String measure, double value, ImagePlus in, List<TimedStep> steps, ImagePlus out)
      throws IOException {
    Ours ours = new Ours(options.device);
    try {
      new SpotChecks(in, steps).check(out);
      options.record(ours.subject(name, out).measured(measure, new Spread(value)));
    } catch (FilterException e) {
      options.record(ours.failure(name + " " + measure, e));
    }
  }
}
