package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.engine.opencl.Faults;
import gpufilters.graph.Node;
import gpufilters.graph.Projection;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.image.Volumes;
import gpufilters.parity.Content;
import gpufilters.parity.Graphs;
import gpufilters.parity.Volume;
import ij.ImagePlus;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

/** The first calls of a JVM, with its driver held at one call. The argument names a scenario. */
final class ColdStart {
  private static final String JAVA = new HostEngine().name();
  private static final String BUILD = "clBuildProgram";
  private static final String BLUR = "gaussian sigma=2";
  private static final String FLOAT_MEAN = "box radius=1";
  private static final Region SIZE = Region.ofSize(256, 256, 64);
  private static final Volume STACK = Content.NOISE.volume(PixelType.UINT16, SIZE, 1);

  private final CompletableFuture<Void> reached = new CompletableFuture<>();
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final List<String> notices = new CopyOnWriteArrayList<>();
  private final Monitor listener = Monitor.noticing(notices::add);

  private ColdStart() {}

  public static void main(String[] arguments) {
    ColdStart start = new ColdStart();
    Race.clock = () -> 0;
    switch (arguments[0]) {
      case "held" -> start.holding(arguments[1], start::whileHeld);
      case "moves" -> movesOver();
      case "warms" -> start.holding("no call", start::everyLauncherWarms);
      case "dialog" -> start.holding(BUILD, start::dialog);
      case "exits" -> start.holding(BUILD, start::exitsAfterTheStep);
      case "hangs" -> start.holding(BUILD, start::exitsWhileHeld);
      case "tested" -> start.wasTested();
      case "unused" -> start.holding("clGetPlatformIDs", () -> start.saysOnce(arguments[1]));
      case "broken" -> start.reportsABrokenBuild();
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  private void holding(String heldCall, Runnable scenario) {
    Faults.LOST_DEVICE.during(
        call -> {
          calls.add(call);
          if (call.equals(heldCall)) {
            reached.complete(null);
            released.join();
          }
          return false;
        },
        () -> {
          scenario.run();
          return null;
        });
  }

  private void release() {
    released.complete(null);
    Dispatcher.awaitWarming(Monitor.NONE);
  }

  private void whileHeld() {
    assertThat(run(BLUR, STACK, listener)).isEqualTo(JAVA);
    reached.join();
    imagesAreLetGo();
    virtualResultsDoNotWait();
    Volume floats = Content.NOISE.volume(PixelType.FLOAT32, Region.ofSize(300, 300, 1), 1);
    for (boolean byInterrupt : new boolean[] {false, true}) {
      assertCancels(BLUR, STACK, byInterrupt);
      assertCancels(FLOAT_MEAN, floats, byInterrupt);
    }
    // The job asks whether it is cancelled as it waits, and only that lets the driver go on.
    BooleanSupplier letGo =
        () -> {
          released.complete(null);
          return false;
        };
    Monitor releasing = Monitor.of(done -> {}, letGo, notices::add);
    Job mean = Graphs.job(Graphs.command(FLOAT_MEAN, floats), floats, block -> {}, releasing);
    assertThat(Dispatcher.run(mean, "auto")).isEqualTo(gpu());
    assertWarm(BLUR, STACK);
    assertThat(notices).isEmpty();
  }

  private static void imagesAreLetGo() {
    WeakReference<Volume> image = new WeakReference<>(filteredOnce());
    System.gc();
    assertThat(image.get()).isNull();
  }

  private static Volume filteredOnce() {
    Volume image = Content.NOISE.volume(PixelType.UINT16, Region.ofSize(300, 300, 1), 2);
    assertThat(run(BLUR, image, Monitor.noticing(said -> image.type()))).isEqualTo(JAVA);
    return image;
  }

  private static void virtualResultsDoNotWait() {
    ImagePlus image = Load.noise(300, 300, 3, 16, 1);
    ImagePlus result = GpuFilters.apply(image, Filter.parse("gaussian", "sigma=2 virtual"));
    assertThat(Load.planes(result.duplicate()))
        .isEqualTo(Load.planes(GpuFilters.apply(image, Filter.gaussian(2).device("java"))));
    assertThat(result.getInfoProperty()).contains(" once it is ready, or else " + JAVA);
  }

  private static void assertCancels(String command, Volume image, boolean byInterrupt) {
    Thread caller = Thread.currentThread();
    AtomicInteger polls = new AtomicInteger();
    Monitor monitor =
        new Monitor() {
          @Override
          public boolean isCancelled() {
            boolean due = polls.incrementAndGet() == 3;
            if (due && byInterrupt) {
              caller.interrupt();
            }
            return due && !byInterrupt;
          }
        };
    assertThatThrownBy(() -> run(command, image, monitor))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isEqualTo(byInterrupt);
  }

  /** On one thread, so that progress arrives in order. */
  private static void movesOver() {
    Settings.setMemoryBudget(2 << 20);
    new ColdStart().moves("median radius=1 border=wrap", 0.5, true);
    new ColdStart().moves(BLUR + " border=zero", 0.9, false);
    new ColdStart().movesAProjection();
  }

  private void moves(String command, double readyAt, boolean isWorthIt) {
    holding(
        BUILD,
        () -> {
          Node graph = Graphs.command(command, STACK);
          Counting sink = new Counting(new Volume(graph.type(), SIZE));
          List<Double> progress = new CopyOnWriteArrayList<>();
          Job job = Graphs.job(graph, STACK, sink, releasingAt(readyAt, progress::add));
          String makers = Dispatcher.run(job, "auto");
          assertThat(makers).isEqualTo(isWorthIt ? JAVA + " + " + gpu() : JAVA);
          assertThat(sink.result.values())
              .isEqualTo(STACK.filtered(graph, new HostEngine()).values());
          assertThat(sink.firstPlaneWrites).as("finished tiles are skipped").hasValue(1);
          assertThat(sink.finished).containsExactly(SIZE);
          assertThat(progress).isSorted().endsWith(1.0);
          assertWarm(command, STACK);
        });
  }

  private void movesAProjection() {
    holding(
        BUILD,
        () -> {
          Volume moved = new Volume(PixelType.FLOAT32, SIZE.plane(0));
          Volume expected = new Volume(PixelType.FLOAT32, SIZE.plane(0));
          List<Double> progress = new CopyOnWriteArrayList<>();
          assertThat(project(moved, releasingAt(0.01, progress::add), "auto")).isEqualTo(gpu());
          project(expected, listener, "java");
          assertThat(moved.values()).isEqualTo(expected.values());
          assertThat(progress).isSorted().endsWith(1.0);
          assertThat(project(moved, listener, "auto")).isEqualTo(gpu());
        });
  }

  private static String project(Volume result, Monitor monitor, String device) {
    Node graph = Graphs.command(BLUR, STACK);
    Volumes all = new Volumes(SIZE, Axis.Z);
    return Dispatcher.run(
        new Job(graph, STACK, all, result, monitor, Projection.Method.SUM, false), device);
  }

  private Monitor releasingAt(double share, DoubleConsumer progress) {
    return listener.withProgress(
        progress.andThen(
            done -> {
              if (done >= share && !released.isDone()) {
                release();
              }
            }));
  }

  /** The second call finds all its programs, however the first one ended. */
  private void everyLauncherWarms() {
    Volume image = Content.NOISE.volume(PixelType.UINT16, Region.ofSize(250, 230, 3), 3);
    for (String command :
        List.of(
            "gaussian sigma=12 sigma_z=1 subtract",
            "median radius=7",
            "maximum radius=12",
            "convolve mask=[1 2 1]",
            "background rolling=20",
            "log sigma=1",
            "edges")) {
      run(command, image, listener);
      assertWarm(command, image);
    }
  }

  private void dialog() {
    String gpu = gpu();
    assertThat(Dispatcher.expected("auto")).isEqualTo(gpu + " once it is ready, or else " + JAVA);
    reached.join();
    release();
    assertThat(Devices.isSettled()).isTrue();
    assertThat(Dispatcher.expected("auto")).isEqualTo(gpu);
  }

  /** The main thread ends here, with the self-test in hand and a median's build queued. */
  private void exitsWhileHeld() {
    assertThat(run("median radius=3", STACK, listener)).isEqualTo(JAVA);
    reached.join();
  }

  private void exitsAfterTheStep() {
    exitsWhileHeld();
    Runnable letGo =
        () -> {
          while (!DriverThread.isExiting() || exitHookIs(Thread.State.RUNNABLE)) {
            Thread.yield();
          }
          System.out.println(exitHookIs(Thread.State.TERMINATED) ? "left" : "waits");
          released.complete(null);
        };
    Runtime.getRuntime().addShutdownHook(new Thread(letGo));
  }

  private static boolean exitHookIs(Thread.State state) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("GPU Filters exit"))
        .map(Thread::getState)
        .findAny()
        .orElse(Thread.State.TERMINATED)
        .equals(state);
  }

  /** Prints whether the device has yet to be tested, and whether the median has yet to be built. */
  private void wasTested() {
    released.complete(null);
    holding(
        BUILD,
        () -> {
          assertThat(Dispatcher.names("auto")).isEqualTo(gpu());
          System.out.println(calls.contains(BUILD) ? "tested now" : "tested before");
          calls.clear();
          Volume plane = Content.NOISE.volume(PixelType.UINT16, SIZE.plane(0), 1);
          run("median radius=3", plane, listener);
          release();
          System.out.println(calls.contains("clCreateProgramWithSource") ? "built" : "loaded");
        });
  }

  /** The first job ends before anything is known. */
  private void saysOnce(String reason) {
    assertThat(run(BLUR, STACK, listener)).isEqualTo(JAVA);
    reached.join();
    assertThat(notices).isEmpty();
    Faults.LOST_DEVICE.during(
        call -> call.startsWith("clEnqueue"),
        () -> {
          release();
          return null;
        });
    assertThat(notices).singleElement().asString().contains(reason);
    assertThat(run(BLUR, STACK, listener)).isEqualTo(JAVA);
    assertThat(notices).hasSize(1);
  }

  private void reportsABrokenBuild() {
    Dispatcher.names("auto");
    Faults.BUILD_FAILURE.during(
        call -> call.equals(BUILD) && released.join() == null,
        () -> {
          assertThat(run(BLUR, STACK, listener)).isEqualTo(JAVA);
          release();
          assertThat(run(BLUR, STACK, listener)).isEqualTo(JAVA);
          return null;
        });
    assertThat(notices).singleElement().asString().contains("took over", "BUILD_PROGRAM_FAILURE");
  }

  private void assertWarm(String command, Volume image) {
    release();
    calls.clear();
    assertThat(run(command, image, listener)).as(command).isEqualTo(gpu());
    assertThat(calls).contains("clEnqueueNDRangeKernel").doesNotContain(BUILD);
  }

  private static String gpu() {
    return Devices.found().gpus().get(0).info().name();
  }

  private static String run(String command, Volume image, Monitor monitor) {
    Node graph = Graphs.command(command, image);
    Volume result = new Volume(graph.type(), image.bounds());
    String makers = Dispatcher.run(Graphs.job(graph, image, result, monitor), "auto");
    assertThat(result.values()).isEqualTo(image.filtered(graph, new HostEngine()).values());
    return makers;
  }

  private static final class Counting implements Sink {
    final Volume result;
    final AtomicInteger firstPlaneWrites = new AtomicInteger();
    final List<Region> finished = new CopyOnWriteArrayList<>();

    Counting(Volume result) {
      this.result = result;
    }

    @Override
    public void write(Block block) {
      if (block.bounds().contains(Region.PIXEL)) {
        firstPlaneWrites.incrementAndGet();
      }
      result.write(block);
    }

    @Override
    public void finish(List<Region> boxes) {
      finished.addAll(boxes);
    }
  }
}
