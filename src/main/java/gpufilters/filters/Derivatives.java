package gpufilters.filters;

import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Taps;
import gpufilters.image.Axis;
import gpufilters.options.Keys;
import gpufilters.options.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The derivatives of a volume's Gaussian blur. Each differentiates first and blurs the other axes
 * afterwards, so that a bright background costs a faint detail no digits.
 */
final class Derivatives {
  /** Those with a sigma above 0. */
  final List<Axis> axes;

  private final Step step;
  private final Node input;
  private final double[] sigmas;
  private final Outside outside;

  /** Beyond the edge, a constant has no slope. */
  private final Outside afterwards;

  private final Map<Axis, Node> slopes = new HashMap<>();

  Derivatives(Step step, Node input) {
    this.step = step;
    this.input = input;
    sigmas = step.sizes().sigmas(Keys.SIGMA, Keys.SIGMA_Z);
    axes = Axis.SPACE.stream().filter(axis -> sigma(axis) > 0).collect(Collectors.toList());
    outside = step.outside(input);
    afterwards = new Outside(input.bounds(), outside.border(), 0);
  }

  double sigma(Axis axis) {
    return sigmas[axis.ordinal()];
  }

  /** Per pixel, or with scaled per unit. */
  Node first(Axis axis) {
    return blurred(slope(axis), without(axis, axis));
  }

  Node second(Axis one, Axis other) {
    double gain = perUnit(other);
    Node bend =
        one == other
            ? bend(one, gain * gain)
            : new Taps(slope(one), afterwards, other, sigma(other), 1, gain);
    return blurred(bend, without(one, other));
  }

  /** The second derivative along one axis, which is not yet blurred along the others. */
  Node bend(Axis axis, double gain) {
    return new Taps(input, outside, axis, sigma(axis), 2, gain);
  }

  Node blurred(Node derivative, List<Axis> along) {
    Node result = derivative;
    for (Axis axis : along) {
      result = new Taps(result, afterwards, axis, sigma(axis), 0, 1);
    }
    return result;
  }

  double perUnit(Axis axis) {
    return step.sizes().pixelsPerUnit(axis);
  }

  private Node slope(Axis axis) {
    return slopes.computeIfAbsent(
        axis, along -> new Taps(input, outside, along, sigma(along), 1, perUnit(along)));
  }

  /** Z comes first, since the passes before it work on all the planes that it reads. */
  private List<Axis> without(Axis one, Axis other) {
    List<Axis> rest = new ArrayList<>(axes);
    rest.removeIf(axis -> axis == one || axis == other);
    Collections.reverse(rest);
    return rest;
  }
}
