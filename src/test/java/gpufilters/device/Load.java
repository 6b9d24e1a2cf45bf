package gpufilters.device;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import gpufilters.engine.opencl.TestDevice;
import ij.ImagePlus;
import ij.ImageStack;
import ij.process.ImageProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Many threads that call filters with changing sizes, radii and masks, and check the pixels. */
final class Load {
  private static final int THREADS = 16;

  private Load() {}

  /**
   * The long form. Arguments: the calls in all, how many of them to one check, the largest side.
   */
  public static void main(String[] arguments) throws IOException {
    int calls = Integer.parseInt(arguments[0]);
    System.out.println(Dispatcher.engines(TestDevice.KEY).get(0).name());
    for (int round = 0; round < 10; round++) {
      run(
          round * (calls / 10),
          calls / 10,
          Integer.parseInt(arguments[1]),
          Integer.parseInt(arguments[2]));
      System.gc();
      System.out.printf(
          "%d calls: heap %d KB, device %d KB, %d handles, %s%n",
          (round + 1) * (calls / 10),
          (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 10,
          TestDevice.allocatedBytes() >> 10,
          TestDevice.liveHandles(),
          Files.readAllLines(Path.of("/proc/self/status")).stream()
              .filter(line -> line.startsWith("VmRSS"))
              .findAny()
              .orElse(""));
    }
  }

  static void run(int firstSeed, int calls, int checkEvery, int largestSide) {
    inParallel(firstSeed, calls, seed -> call(seed, seed % checkEvery == 0, largestSide));
  }

  static void inParallel(int firstSeed, int calls, IntConsumer call) {
    AtomicInteger next = new AtomicInteger(firstSeed);
    Runnable caller =
        () -> {
          for (int seed = next.getAndIncrement();
              seed < firstSeed + calls;
              seed = next.getAndIncrement()) {
            call.accept(seed);
          }
        };
    List<CompletableFuture<Void>> callers = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      callers.add(CompletableFuture.runAsync(caller, work -> new Thread(work).start()));
    }
    callers.forEach(CompletableFuture::join);
  }

  private static void call(int seed, boolean check, int largestSide) {
    SplittableRandom random = new SplittableRandom(seed);
    ImagePlus image =
        noise(
            random.nextInt(1, largestSide),
            random.nextInt(1, largestSide),
            random.nextInt(1, 4),
            16,
            seed);
    Filter filter = filter(random);
    ImagePlus result = GpuFilters.apply(image, filter.device(TestDevice.KEY));
    if (check
        && !Arrays.deepEquals(
            planes(result), planes(GpuFilters.apply(image, filter.device("java"))))) {
      throw new AssertionError("Wrong pixels from " + filter + " with seed " + seed);
    }
  }

  private static Filter filter(SplittableRandom random) {
    return switch (random.nextInt(6)) {
      case 0 -> Filter.gaussian(random.nextDouble(0.3, 2));
      case 1 -> Filter.gaussian(random.nextDouble(16, 19));
      case 2 -> Filter.box(random.nextInt(7, 60));
      case 3 -> Filter.median(random.nextInt(1, 3));
      case 4 -> Filter.median(random.nextDouble(6, 12));
      default -> Filter.convolve(mask(random)).normalize();
    };
  }

  private static float[][] mask(SplittableRandom random) {
    float[][] rows = new float[random.nextInt(3, 6)][5];
    for (float[] row : rows) {
      for (int x = 0; x < row.length; x++) {
        row[x] = random.nextInt(-2, 9);
      }
    }
    return rows;
  }

  static ImagePlus noise(int width, int height, int planes, int bitDepth, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    ImageStack stack = ImageStack.create(width, height, planes, bitDepth);
    for (int plane = 1; plane <= planes; plane++) {
      ImageProcessor pixels = stack.getProcessor(plane);
      for (int i = 0; i < width * height; i++) {
        pixels.setf(i, random.nextInt(4096));
      }
    }
    return new ImagePlus("noise", stack);
  }

  static Object[] planes(ImagePlus image) {
    return Arrays.copyOf(image.getStack().getImageArray(), image.getStackSize());
  }
}
