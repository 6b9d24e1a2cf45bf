package gpufilters.bench;

import gpufilters.benchmark.Scene;
import gpufilters.benchmark.Spread;
import gpufilters.benchmark.TimedStep;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.ImagePlus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One run each on a plane of more than 2^31 bytes and a volume of more than 2^32 voxels. */
final class LargeImages {
  private LargeImages() {}

  private static List<Case> cases(double scale) {
    int side = Case.scaled(30_000, scale);
    Case.Input plane = new Case.Input(Region.ofSize(side, side, 1), PixelType.FLOAT32, Scene.BLOBS);
    Case.Input volume = volume(scale);
    return List.of(
        of("large-plane-gauss-2", "gaussian sigma=2", plane),
        of("large-plane-median-2", "median radius=2", plane),
        of("large-plane-median-10", "median radius=10", plane),
        of("large-volume-gauss-2", "gaussian sigma=2 sigma_z=2", volume),
        of("large-volume-median-2", "median radius=2 radius_z=2", volume));
  }

  private static Case.Input volume(double scale) {
    int side = Case.scaled(2000, scale);
    return new Case.Input(Region.ofSize(side, side, 1100), PixelType.UINT16, Scene.BLOBS);
  }

  private static Case of(String name, String steps, Case.Input input) {
    return new Case(name, Case.steps(steps), input, 0, List.of("all"));
  }

  /** With small regions, G1 neither copies the volume's planes nor wastes room around them. */
  static List<String> heapFlags(double scale) {
    List<String> flags = new ArrayList<>(PartJvm.heapOf(3 * volume(scale).bytes()));
    flags.addAll(List.of("-XX:+UseG1GC", "-XX:G1HeapRegionSize=2m"));
    return flags;
  }

  static void run(RunOptions options) throws IOException {
    Ours ours = new Ours(options.device);
    LastInput inputs = new LastInput();
    for (Case benchCase : cases(options.scale)) {
      if (options.selects(benchCase.name())) {
        try {
          run(options, ours, benchCase, inputs.get(benchCase.input()));
        } catch (RuntimeException e) {
          options.record(ours.failure(benchCase.name(), e));
        }
      }
    }
  }

  private static void run(RunOptions options, Ours ours, Case benchCase, ImagePlus image)
      throws IOException {
    List<TimedStep> steps = benchCase.steps();
    System.gc();
    long start = System.nanoTime();
    ImagePlus output = new Ours.Call(steps, options.device).apply(image);
    Spread time = new Spread((System.nanoTime() - start) / 1e6);
    SpotChecks samples = new SpotChecks(image, steps);
    samples.check(output);
    String measure = "one cold run, " + samples.count() + " pixels checked";
    options.record(ours.subject(benchCase.name(), output).measured(measure, time));
  }
}
