package gpufilters.bench;

import gpufilters.Shape;
import gpufilters.benchmark.Spread;
import gpufilters.benchmark.Stopwatch;
import gpufilters.benchmark.TimedStep;
import ij.ImagePlus;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.haesleinhuepf.clij.CLIJ;
import net.haesleinhuepf.clij.clearcl.ClearCLBuffer;
import net.haesleinhuepf.clij2.CLIJ2;

/** Times CLIJ2 on the device that we ran on. Its pixels differ from ImageJ's, so go unchecked. */
final class Clij2Timings {
  private final RunOptions options;
  private final CLIJ2 clij;
  private final boolean gpu;

  private Clij2Timings(RunOptions options, String device, boolean gpu) {
    this.options = options;
    this.clij = CLIJ2.getInstance(device);
    this.gpu = gpu;
  }

  static void run(RunOptions options) throws IOException {
    List<Result> ours = Results.read(options.csv()).ours();
    for (String device : CLIJ.getAvailableDeviceNames()) {
      Optional<Result> onIt =
          ours.stream().filter(row -> row.subject().device().contains(device.trim())).findAny();
      if (onIt.isPresent()) {
        new Clij2Timings(options, device, onIt.get().subject().gpu()).timeCases();
        return;
      }
    }
    System.out.println("CLIJ2 is left out: no case ran on an OpenCL device that it lists.");
  }

  private void timeCases() throws IOException {
    LastInput inputs = new LastInput();
    for (Case benchCase : options.cases().stream().filter(Case::hasPeers).toList()) {
      long pixels = benchCase.input().size().voxels();
      Result.Subject subject =
          new Result.Subject(benchCase.name(), Result.CLIJ2, clij.getGPUName(), gpu, pixels);
      try {
        if (!benchCase.isBasic()) {
          options.record(subject.absent(Result.NOT_TIMED));
        } else if (benchCase.leftOut().contains(Result.CLIJ2) || benchCase.steps().size() > 1) {
          options.record(subject.absent(Result.LEFT_OUT));
        } else {
          time(subject, inputs.get(benchCase.input()), benchCase.first());
        }
      } catch (RuntimeException e) {
        boolean tooBig = String.valueOf(e.getMessage()).contains("too big");
        options.record(tooBig ? subject.absent(Result.REFUSES) : subject.failed(e.toString()));
      } finally {
        clij.clear();
      }
    }
  }

  /** Each run gives both times, so that a slow case needs only one after compiling. */
  private void time(Result.Subject subject, ImagePlus image, TimedStep step) throws IOException {
    ClearCLBuffer mask = step.kind() == TimedStep.Kind.CONVOLVE ? mask(step, image) : null;
    Stopwatch stopwatch = options.stopwatch();
    List<Double> onDevice = new ArrayList<>();
    roundTrip(image, step, mask);
    Spread endToEnd =
        stopwatch.time(() -> roundTrip(image, step, mask), run -> onDevice.add(run.kernelMillis()));
    double[] kernel = onDevice.stream().mapToDouble(Double::doubleValue).toArray();
    options.record(
        subject.measured(Result.END_TO_END, endToEnd),
        subject.measured(Result.KERNEL, new Spread(kernel)));
  }

  /** CLIJ2 needs as many dimensions in the mask as in the image. */
  private ClearCLBuffer mask(TimedStep step, ImagePlus image) {
    long side = (long) step.size();
    long depth = (long) Math.max(1, step.sizeZ());
    long[] sides =
        image.getStackSize() > 1 ? new long[] {side, side, depth} : new long[] {side, side};
    ClearCLBuffer mask = clij.create(sides, clij.Float);
    mask.readFrom(FloatBuffer.wrap(step.weights()), true);
    return mask;
  }

  private record Run(ImagePlus output, double kernelMillis) {}

  private Run roundTrip(ImagePlus image, TimedStep step, ClearCLBuffer mask) {
    ClearCLBuffer input = clij.push(image);
    ClearCLBuffer output = clij.create(input);
    ClearCLBuffer filtered = step.subtracts() ? clij.create(input) : output;
    // CLIJ2 waits for each kernel before it returns.
    long start = System.nanoTime();
    filter(step, input, mask, filtered);
    if (step.subtracts()) {
      clij.subtractImages(input, filtered, output);
      clij.release(filtered);
    }
    double kernelMillis = (System.nanoTime() - start) / 1e6;
    Run run = new Run(clij.pull(output), kernelMillis);
    clij.release(input);
    clij.release(output);
    return run;
  }

  private void filter(TimedStep step, ClearCLBuffer in, ClearCLBuffer mask, ClearCLBuffer out) {
    double size = step.size();
    boolean square = step.shape() == Shape.SQUARE;
    if (step.kind() == TimedStep.Kind.CONVOLVE) {
      clij.convolve(in, mask, out);
    } else if (in.getDimension() == 3) {
      filterStack(step, in, out);
    } else if (step.kind() == TimedStep.Kind.GAUSSIAN) {
      clij.gaussianBlur2D(in, out, size, size);
    } else if (step.kind() == TimedStep.Kind.BOX && square) {
      clij.mean2DBox(in, out, size, size);
    } else if (step.kind() == TimedStep.Kind.BOX) {
      clij.mean2DSphere(in, out, size, size);
    } else if (square || isThreeByThree(step)) {
      clij.median2DBox(in, out, size, size);
    } else {
      clij.median2DSphere(in, out, size, size);
    }
  }

  private void filterStack(TimedStep step, ClearCLBuffer in, ClearCLBuffer out) {
    double size = step.size();
    boolean square = step.shape() == Shape.SQUARE;
    if (step.kind() == TimedStep.Kind.GAUSSIAN) {
      clij.gaussianBlur3D(in, out, size, size, step.sizeZ());
    } else if (step.kind() == TimedStep.Kind.BOX && square) {
      clij.mean3DBox(in, out, size, size, step.sizeZ());
    } else if (step.kind() == TimedStep.Kind.BOX) {
      clij.mean3DSphere(in, out, size, size, step.sizeZ());
    } else if (square || isThreeByThree(step)) {
      clij.median3DBox(in, out, size, size, step.sizeZ());
    } else if (step.shape() == Shape.DISC) {
      clij.median3DSliceBySliceSphere(in, out, size, size);
    } else {
      clij.median3DSphere(in, out, size, size, step.sizeZ());
    }
  }

  /** ImageJ's disc of radius 1 has nine pixels, where CLIJ2's has five. */
  private static boolean isThreeByThree(TimedStep step) {
    return step.shape() == Shape.DISC && step.size() == 1;
  }
}
