package gpufilters.bench;

import gpufilters.Shape;
import gpufilters.benchmark.Comparison;
import gpufilters.benchmark.TimedStep;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import ij.ImagePlus;
import ij.ImageStack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The right pixels for any box of an image, at a cost that does not depend on the image's size.
 * Windows are gathered pixel by pixel; a Gaussian, the rolling ball and edges are ImageJ's own, on
 * a crop. It shares no arithmetic with the engines.
 */
final class SpotOracle {
  /** Above this sigma ImageJ blurs on a coarser grid, which starts at the image's origin. */
  private static final double WIDEST_DIRECT_SIGMA = 8.5;

  /** The ball rolls on an image that is shrunk from its origin, by a divisor of this. */
  private static final int BALL_GRID = 8;

  private static final float OUTLIER_THRESHOLD = 50;

  private final ImageStack image;
  private final Region bounds;
  private final List<TimedStep> steps;

  private record Offset(int x, int y, int z) {}

  interface PixelRule {
    float at(int x, int y, int z);
  }

  /** One value of the first so many, which it may reorder. */
  private interface Statistic {
    float of(float[] values, int count);
  }

  SpotOracle(ImagePlus image, List<TimedStep> steps) {
    this.image = image.getStack();
    this.bounds = Comparison.bounds(image);
    this.steps = steps;
  }

  float[] pixels(Region box) {
    return after(steps.size(), box);
  }

  private float[] after(int stepsDone, Region box) {
    if (stepsDone == 0) {
      return Comparison.pixels(image, box);
    }
    TimedStep step = steps.get(stepsDone - 1);
    Region reach = reach(step, box);
    float[] before = after(stepsDone - 1, reach);
    PixelRule input = lookUp(reach, before);
    PixelRule rule =
        switch (step.kind()) {
          case GAUSSIAN, BACKGROUND, EDGES -> inImageJ(step, reach, before);
          case LOG, GRADIENT, HESSIAN -> new TrueDerivatives(step, extended(input));
          case BOX, MEAN, CONVOLVE -> windows(step, input, mean(step));
          case MEDIAN -> windows(step, input, SpotOracle::median);
          case VARIANCE -> windows(step, input, (values, count) -> variance(step, values, count));
          case OUTLIERS -> withoutOutliers(input, windows(step, input, SpotOracle::median));
          case OPENING -> twice(step, input, box, SpotOracle::lowest, SpotOracle::highest);
          case CLOSING -> twice(step, input, box, SpotOracle::highest, SpotOracle::lowest);
          case TOPHAT ->
              minus(input, twice(step, input, box, SpotOracle::lowest, SpotOracle::highest));
        };
    return evaluate(box, step.subtracts() ? minus(input, rule) : rule);
  }

  private static float[] evaluate(Region box, PixelRule rule) {
    float[] pixels = new float[(int) box.voxels()];
    int i = 0;
    for (int z = box.z(); z < box.end(Axis.Z); z++) {
      for (int y = box.y(); y < box.end(Axis.Y); y++) {
        for (int x = box.x(); x < box.end(Axis.X); x++) {
          pixels[i++] = rule.at(x, y, z);
        }
      }
    }
    return pixels;
  }

  private static PixelRule lookUp(Region box, float[] pixels) {
    return (x, y, z) ->
        pixels[((z - box.z()) * box.height() + y - box.y()) * box.width() + x - box.x()];
  }

  private PixelRule extended(PixelRule input) {
    return (x, y, z) ->
        input.at(
            nearest(x, bounds.width()), nearest(y, bounds.height()), nearest(z, bounds.depth()));
  }

  private PixelRule minus(PixelRule input, PixelRule background) {
    float lowest = isInteger() ? 0 : Float.NEGATIVE_INFINITY;
    return (x, y, z) -> Math.max(input.at(x, y, z) - background.at(x, y, z), lowest);
  }

  private static PixelRule withoutOutliers(PixelRule input, PixelRule medians) {
    return (x, y, z) -> {
      float median = medians.at(x, y, z);
      return input.at(x, y, z) - OUTLIER_THRESHOLD > median ? median : input.at(x, y, z);
    };
  }

  private PixelRule twice(
      TimedStep step, PixelRule input, Region box, Statistic first, Statistic second) {
    Region between = grown(step, box);
    return windows(step, lookUp(between, evaluate(between, windows(step, input, first))), second);
  }

  private Region reach(TimedStep step, Region box) {
    return switch (step.kind()) {
      case OPENING, CLOSING, TOPHAT -> grown(step, grown(step, box));
      default -> grown(step, box);
    };
  }

  private Region grown(TimedStep step, Region box) {
    Region reach = box;
    for (Axis axis : Axis.SPACE) {
      double size = axis == Axis.Z ? step.sizeZ() : step.size();
      boolean blurs = step.kind() == TimedStep.Kind.GAUSSIAN && size > 0;
      int halo = (int) (blurs || Kinds.isDerivative(step) ? 6 * size + 3 : size + 1);
      int grid = blurs && size > WIDEST_DIRECT_SIGMA ? (int) (size / 4) : 1;
      if (step.kind() == TimedStep.Kind.BACKGROUND) {
        grid = BALL_GRID;
        halo = 2 * halo + 4 * grid;
      }
      if (axis != Axis.Z || size > 0) {
        int start = Math.max(box.start(axis) - halo, 0) / grid * grid;
        reach = reach.with(axis, start, Math.min(box.end(axis) + halo, bounds.end(axis)) - start);
      }
    }
    return reach;
  }

  private PixelRule inImageJ(TimedStep step, Region box, float[] input) {
    ImageStack crop =
        ImageStack.create(box.width(), box.height(), box.depth(), image.getBitDepth());
    crop.setVoxels(0, 0, 0, box.width(), box.height(), box.depth(), input);
    Region all = Region.ofSize(box.width(), box.height(), box.depth());
    return lookUp(box, Comparison.pixels(ImageJCommands.filter(crop, step), all));
  }

  private PixelRule windows(TimedStep step, PixelRule input, Statistic statistic) {
    List<Offset> window = window(step);
    boolean rounds = isInteger() && !Kinds.givesFloats(step);
    boolean leavesOutsideOut = step.shape() == Shape.ELLIPSOID;
    float[] values = new float[window.size()];
    return (x, y, z) -> {
      int count = 0;
      for (Offset offset : window) {
        int atX = nearest(x + offset.x(), bounds.width());
        int atY = nearest(y + offset.y(), bounds.height());
        int atZ = nearest(z + offset.z(), bounds.depth());
        boolean inside = atX == x + offset.x() && atY == y + offset.y() && atZ == z + offset.z();
        if (inside || !leavesOutsideOut) {
          values[count++] = input.at(atX, atY, atZ);
        }
      }
      float value = statistic.of(values, count);
      return rounds ? (int) (value + 0.5f) : value;
    };
  }

  private static int nearest(int coordinate, int length) {
    return Math.max(0, Math.min(coordinate, length - 1));
  }

  /** The offsets in the order of a mask's weights. */
  static List<Offset> window(TimedStep step) {
    boolean mask = step.kind() == TimedStep.Kind.CONVOLVE;
    int reach = (int) (mask ? step.size() / 2 : step.size() + 1);
    int reachZ = (int) (mask ? step.sizeZ() / 2 : step.sizeZ());
    List<Offset> window = new ArrayList<>();
    for (int z = -reachZ; z <= reachZ; z++) {
      for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
          if (mask || contains(step, x, y, z)) {
            window.add(new Offset(x, y, z));
          }
        }
      }
    }
    return window;
  }

  private static boolean contains(TimedStep step, int x, int y, int z) {
    double radius = step.size();
    return switch (step.shape()) {
      case SQUARE -> Math.abs(x) <= radius && Math.abs(y) <= radius;
      case DISC -> x * x + y * y <= radius * radius + 1;
      case ELLIPSOID -> share(x, radius) + share(y, radius) + share(z, step.sizeZ()) <= 1;
    };
  }

  private static double share(int offset, double radius) {
    return offset == 0 ? 0 : offset * offset * (1 / (radius * radius));
  }

  private static float median(float[] values, int count) {
    Arrays.sort(values, 0, count);
    return 0.5f * (values[(count - 1) / 2] + values[count / 2]);
  }

  private static float lowest(float[] values, int count) {
    return (float) IntStream.range(0, count).mapToDouble(i -> values[i]).min().orElseThrow();
  }

  private static float highest(float[] values, int count) {
    return (float) IntStream.range(0, count).mapToDouble(i -> values[i]).max().orElseThrow();
  }

  /** In 3D, ImageJ squares in float, divides by one less than the count, and does not clamp. */
  private float variance(TimedStep step, float[] values, int count) {
    boolean in3D = Kinds.givesFloats(step);
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < count; i++) {
      double square = (double) values[i] * values[i];
      sum += values[i];
      squares += in3D ? (float) square : square;
    }
    double spread = squares - sum * sum / count;
    return in3D
        ? (float) (spread / Math.max(count - 1, 1))
        : Math.min((float) (spread / count), (1 << image.getBitDepth()) - 1);
  }

  private static Statistic mean(TimedStep step) {
    float[] weights = step.kind() == TimedStep.Kind.CONVOLVE ? step.weights() : null;
    return (values, count) -> mean(values, count, weights);
  }

  /** Without weights, all count alike. */
  private static float mean(float[] values, int count, float[] weights) {
    double sum = 0;
    double total = 0;
    for (int i = 0; i < count; i++) {
      double weight = weights == null ? 1 : weights[i];
      sum += weight * values[i];
      total += weight;
    }
    return (float) (sum / total);
  }

  private boolean isInteger() {
    return image.getBitDepth() != 32;
  }
}
