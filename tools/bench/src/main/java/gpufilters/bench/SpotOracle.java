package gpufilters.bench;

import gpufilters.Shape;
import gpufilters.benchmark.Comparison;
import gpufilters.benchmark.ImageJFilters;
import gpufilters.benchmark.TimedStep;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import ij.ImagePlus;
import ij.ImageStack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The right pixels for any box of an image, at a cost that does not depend on the image's size.
 * Windows are gathered pixel by pixel; a Gaussian is ImageJ's own, on a crop. It shares no
 * arithmetic with the engines.
 */
final class SpotOracle {
  /** Above this sigma ImageJ blurs on a coarser grid, which starts at the image's origin. */
  private static final double WIDEST_DIRECT_SIGMA = 8.5;

  private final ImageStack image;
  private final Region bounds;
  private final List<TimedStep> steps;

  private record Offset(int x, int y, int z) {}

  private interface PixelRule {
    float at(int x, int y, int z);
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
        step.kind() == TimedStep.Kind.GAUSSIAN ? blur(step, reach, before) : windows(step, input);
    float lowest = isInteger() ? 0 : Float.NEGATIVE_INFINITY;
    float[] pixels = new float[(int) box.voxels()];
    int i = 0;
    for (int z = box.z(); z < box.end(Axis.Z); z++) {
      for (int y = box.y(); y < box.end(Axis.Y); y++) {
        for (int x = box.x(); x < box.end(Axis.X); x++) {
          float value = rule.at(x, y, z);
          pixels[i++] = step.subtracts() ? Math.max(input.at(x, y, z) - value, lowest) : value;
        }
      }
    }
    return pixels;
  }

  private static PixelRule lookUp(Region box, float[] pixels) {
    return (x, y, z) ->
        pixels[((z - box.z()) * box.height() + y - box.y()) * box.width() + x - box.x()];
  }

  private Region reach(TimedStep step, Region box) {
    Region reach = box;
    for (Axis axis : Axis.SPACE) {
      double size = axis == Axis.Z ? step.sizeZ() : step.size();
      boolean blurs = step.kind() == TimedStep.Kind.GAUSSIAN && size > 0;
      int halo = (int) (blurs ? 6 * size + 3 : size + 1);
      int grid = blurs && size > WIDEST_DIRECT_SIGMA ? (int) (size / 4) : 1;
      if (axis != Axis.Z || size > 0) {
        int start = Math.max(box.start(axis) - halo, 0) / grid * grid;
        reach = reach.with(axis, start, Math.min(box.end(axis) + halo, bounds.end(axis)) - start);
      }
    }
    return reach;
  }

  private PixelRule blur(TimedStep step, Region box, float[] input) {
    ImageStack crop =
        ImageStack.create(box.width(), box.height(), box.depth(), image.getBitDepth());
    crop.setVoxels(0, 0, 0, box.width(), box.height(), box.depth(), input);
    Region all = Region.ofSize(box.width(), box.height(), box.depth());
    return lookUp(box, Comparison.pixels(ImageJFilters.filter(crop, step), all));
  }

  private PixelRule windows(TimedStep step, PixelRule input) {
    List<Offset> window = window(step);
    float[] weights = step.kind() == TimedStep.Kind.CONVOLVE ? step.weights() : null;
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
      float value =
          step.kind() == TimedStep.Kind.MEDIAN
              ? median(values, count)
              : mean(values, count, weights);
      return isInteger() ? (int) (value + 0.5f) : value;
    };
  }

  private static int nearest(int coordinate, int length) {
    return Math.max(0, Math.min(coordinate, length - 1));
  }

  /** The offsets in the order of a mask's weights. */
  static List<Offset> window(TimedStep step) {
    boolean mask = step.kind() == TimedStep.Kind.CONVOLVE;
    int reach = (int) (mask ? step.size() / 2 : step.size() + 1);
    int reachZ = (int) step.sizeZ();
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
