package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.engine.opencl.Faults;
import gpufilters.graph.Node;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.parity.Content;
import gpufilters.parity.Graphs;
import gpufilters.parity.Volume;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Calls with auto, on a clock that moves only as each engine writes pixels. It runs on one thread.
 * The argument names a scenario, and each call is a letter: G, J, or B for both engines.
 */
final class Paces {
  private static final Region SIZE = Region.ofSize(256, 256, 64);
  private static final Volume STACK = Content.NOISE.volume(PixelType.UINT16, SIZE, 1);
  private static final Volume FLOATS = Content.NOISE.volume(PixelType.FLOAT32, SIZE.plane(0), 1);
  private static final String MAXIMUM = "maximum radius=1";
  private static final String JAVA = new HostEngine().name();

  private final AtomicLong nanos = new AtomicLong();
  private final CompletableFuture<Void> built = new CompletableFuture<>();
  private final Map<String, Object> expected = new HashMap<>();
  private double gpuSeconds;
  private double javaSeconds;
  private double longestCall;

  private Paces() {}

  public static void main(String[] arguments) {
    Paces paces = new Paces();
    Race.clock = paces.nanos::get;
    Settings.setMemoryBudget(2 << 20);
    switch (arguments[0]) {
      case "slow" -> paces.slow();
      case "remembered" -> paces.remembered();
      case "fast" -> paces.fast();
      case "long" -> paces.longFirstJob();
      default -> throw new IllegalArgumentException(arguments[0]);
    }
    Dispatcher.awaitWarming(Monitor.NONE);
  }

  private void slow() {
    warm();
    assertThat(calls(8, MAXIMUM, STACK, 4, 1)).isEqualTo("GGGJGJJJ");
    assertThat(calls(6, "box radius=1", FLOATS, 4, 1)).as("float sums").isEqualTo("GGGGGG");
    call("minimum radius=2", STACK);
    Dispatcher.awaitWarming(Monitor.NONE);
    assertThat(calls(2, "minimum radius=2", STACK, 4, 1)).as("another kind").isEqualTo("GG");
  }

  /** After the slow one, in a new process. */
  private void remembered() {
    warm();
    assertThat(calls(3, MAXIMUM, STACK, 4, 1)).contains("J").doesNotContain("G");
    assertThat(calls(20, MAXIMUM, STACK, 0.5, 1))
        .as("the GPU is free again")
        .matches("J*G{3}[GB]*");
  }

  private void fast() {
    warm();
    assertThat(calls(2, MAXIMUM, STACK, 50, 1)).as("cold and noisy").isEqualTo("GG");
    nanos.set(0);
    longestCall = 0;
    assertThat(calls(30, MAXIMUM, STACK, 0.1, 1)).contains("G").doesNotContain("J");
    assertThat(1e-9 * nanos.get()).as("all calls").isBetween(3.01, 3.0 * 1.08);
    assertThat(longestCall)
        .as("a trial, which ends after one tile")
        .isLessThan(0.1 + 1.0 / 16 + 0.01);
  }

  /** Java starts, the GPU is ready a little later, and it soon falls behind. */
  private void longFirstJob() {
    Dispatcher.names("auto");
    javaSeconds = 60;
    gpuSeconds = 240;
    Faults.LOST_DEVICE.during(
        call -> call.equals("clBuildProgram") && built.join() != null,
        () -> assertThat(call(MAXIMUM, STACK)).isEqualTo('B'));
    assertThat(longestCall).isBetween(61.0, 100.0);
  }

  private void warm() {
    built.complete(null);
    call(MAXIMUM, STACK);
    Dispatcher.awaitWarming(Monitor.NONE);
  }

  private String calls(int count, String command, Volume image, double gpu, double java) {
    gpuSeconds = gpu;
    javaSeconds = java;
    StringBuilder letters = new StringBuilder();
    while (letters.length() < count) {
      letters.append(call(command, image));
    }
    return letters.toString();
  }

  private char call(String command, Volume image) {
    Node graph = Graphs.command(command, image);
    Volume result = new Volume(graph.type(), image.bounds());
    long start = nanos.get();
    String makers =
        Dispatcher.run(Graphs.job(graph, image, new Timed(result), Monitor.NONE), "auto");
    longestCall = Math.max(longestCall, 1e-9 * (nanos.get() - start));
    if (image.type().isInteger()) {
      assertThat(result.values())
          .isEqualTo(
              expected.computeIfAbsent(
                  command, key -> image.filtered(graph, new HostEngine()).values()));
    }
    return makers.equals(JAVA) ? 'J' : makers.contains(JAVA) ? 'B' : 'G';
  }

  private final class Timed implements Sink {
    private final Volume result;

    Timed(Volume result) {
      this.result = result;
    }

    @Override
    public void write(Block block) {
      double share = block.bounds().voxels() / (double) result.bounds().voxels();
      boolean isOfGpu =
          StackWalker.getInstance()
              .walk(
                  frames ->
                      frames.anyMatch(frame -> frame.getClassName().endsWith("MappedTransfer")));
      nanos.addAndGet((long) (1e9 * share * (isOfGpu ? gpuSeconds : javaSeconds)));
      result.write(block);
      if (block.bounds().z() >= 16 && built.complete(null)) {
        Dispatcher.awaitWarming(Monitor.NONE);
      }
    }
  }
}
