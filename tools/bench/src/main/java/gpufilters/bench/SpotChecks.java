package gpufilters.bench;

import gpufilters.FilterException;
import gpufilters.benchmark.Comparison;
import gpufilters.benchmark.TimedStep;
import gpufilters.engine.Parallel;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import ij.ImagePlus;
import ij.ImageStack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The oracle's pixels at chosen places of one filtered image. */
final class SpotChecks {
  private static final int RANDOM_PLACES = 12;
  private static final int PATCH_SIDE = 3;

  /** Whole lines are too slow for the oracle with a window larger than this. */
  private static final int LARGEST_WINDOW_FOR_LINES = 500;

  /** A derivative may be off by this share of the largest magnitude among the samples. */
  private static final double DERIVATIVE_ERROR = 1e-3;

  private final ImagePlus input;
  private final TimedStep last;
  private final Comparison comparison;
  private final List<Region> boxes;
  private final float[][] expected;

  SpotChecks(ImagePlus input, List<TimedStep> steps) {
    this.input = input;
    last = steps.get(steps.size() - 1);
    comparison = new Comparison(steps, "the oracle");
    boolean lines =
        steps.stream()
            .filter(step -> step.kind() != TimedStep.Kind.GAUSSIAN && !Kinds.isDerivative(step))
            .filter(step -> step.kind() != TimedStep.Kind.BACKGROUND)
            .allMatch(step -> SpotOracle.window(step).size() <= LARGEST_WINDOW_FOR_LINES);
    boxes = boxes(Comparison.bounds(input), lines);
    expected = new float[boxes.size()][];
    SpotOracle oracle = new SpotOracle(input, steps);
    Parallel.forEach(expected.length, i -> expected[i] = oracle.pixels(boxes.get(i)));
  }

  /**
   * Patches at every corner, on every edge and face, at random, and around the voxels whose index
   * or byte offset overflows 32 bits. Lines along each axis cross every seam between tiles.
   */
  static List<Region> boxes(Region image, boolean lines) {
    List<Region> places = new ArrayList<>();
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < RANDOM_PLACES; i++) {
      places.add(voxel(image, random.nextLong(image.voxels())));
    }
    List<Region> onLines =
        new ArrayList<>(List.of(places.get(0), voxel(image, image.voxels() - 1)));
    for (long index = 1L << 29; index <= 1L << 32 && index < image.voxels(); index *= 2) {
      places.add(voxel(image, index));
      onLines.add(voxel(image, index));
    }
    for (int i = 0; i < 27; i++) {
      int x = (image.width() - 1) * (i % 3) / 2;
      int y = (image.height() - 1) * (i / 3 % 3) / 2;
      places.add(new Region(x, y, (image.depth() - 1) * (i / 9) / 2, 1, 1, 1));
    }
    Set<Region> boxes = new LinkedHashSet<>();
    if (lines) {
      for (Axis axis : Axis.SPACE) {
        onLines.forEach(place -> boxes.add(place.with(axis, image)));
      }
    }
    places.forEach(place -> boxes.add(widen(widen(place, Axis.X, image), Axis.Y, image)));
    return List.copyOf(boxes);
  }

  private static Region voxel(Region image, long index) {
    long row = index / image.width();
    int x = (int) (index % image.width());
    return new Region(x, (int) (row % image.height()), (int) (row / image.height()), 1, 1, 1);
  }

  private static Region widen(Region place, Axis axis, Region image) {
    int side = Math.min(PATCH_SIDE, image.size(axis));
    int start = Math.max(0, Math.min(place.start(axis) - side / 2, image.size(axis) - side));
    return place.with(axis, start, side);
  }

  long count() {
    return boxes.stream().mapToLong(Region::voxels).sum();
  }

  /** Throws a FilterException at the first wrong pixel. */
  void check(ImagePlus output) {
    int bits = Kinds.givesFloats(last) ? 32 : input.getBitDepth();
    Comparison.checkShape(output, Comparison.bounds(input), bits);
    ImageStack stack = output.getStack();
    if (Kinds.isDerivative(last)) {
      checkClose(stack);
      return;
    }
    for (int i = 0; i < expected.length; i++) {
      comparison.check(stack, boxes.get(i), expected[i]);
    }
  }

  private void checkClose(ImageStack stack) {
    double largest =
        Arrays.stream(expected)
            .flatMapToDouble(
                box -> IntStream.range(0, box.length).mapToDouble(i -> Math.abs(box[i])))
            .max()
            .orElseThrow();
    for (int box = 0; box < expected.length; box++) {
      float[] got = Comparison.pixels(stack, boxes.get(box));
      for (int i = 0; i < got.length; i++) {
        if (Float.isNaN(got[i])
            || Math.abs(got[i] - expected[box][i]) > DERIVATIVE_ERROR * largest) {
          throw new FilterException(
              ("Pixel " + i + " of " + boxes.get(box) + " is " + got[i])
                  + (", but the oracle has " + expected[box][i]));
        }
      }
    }
  }
}
