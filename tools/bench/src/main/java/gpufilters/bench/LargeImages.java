package gpufilters.bench;

import gpufilters.benchmark.Spread;
import gpufilters.benchmark.TimedStep;
import ij.ImagePlus;
import java.io.IOException;
import java.util.List;

/** One run each on a plane of more than 2^31 bytes and a volume of more than 2^32 voxels. */
final class LargeImages {
  private LargeImages() {}

  private static List<Case> cases(double scale) throws IOException {
    return Case.parse(Case.class.getResourceAsStream("large.csv"), scale);
  }

  /** Only the limit is raised, as a user would raise it for such images. */
  static List<String> heapFlags(double scale) throws IOException {
    return List.of("-Xmx" + PartJvm.heapFor(3 * Case.largestInputBytes(cases(scale))));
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
