package gpufilters.filters;

import gpufilters.FilterException;
import gpufilters.graph.Eigenvalue;
import gpufilters.graph.Eigenvalue.Which;
import gpufilters.graph.Formula;
import gpufilters.graph.Node;
import gpufilters.graph.Pointwise;
import gpufilters.image.Axis;
import gpufilters.options.Key;
import gpufilters.options.Options;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An eigenvalue of the matrix of second derivatives. */
public final class Hessian extends Differential {
  public static final Key<Which> EIGENVALUE =
      Key.choice(
              "eigenvalue",
              Which.LARGEST,
              "largest middle smallest",
              Arrays.asList(Which.values()),
              "Eigenvalue",
              "By signed value: bright ridges are negative in the smallest.")
          .explained(
              "The image curves differently in each direction. This picks one of those curvatures.",
              "is positive along dark lines, and near 0 along bright ones.",
              "is for 3D only. It is negative in bright tubes, and near 0 in sheets.",
              "is negative along bright lines, tubes and sheets.");

  Hessian() {
    super(
        "hessian",
        "Hessian",
        "Finds ridges, tubes and sheets by their curvature, as 32-bit pixels.",
        EIGENVALUE);
  }

  @Override
  protected void check(Options options) {
    super.check(options);
    if (options.get(EIGENVALUE) == Which.MIDDLE && axisCount(options) < Axis.SPACE.size()) {
      throw new FilterException(
          "Only a 3D Hessian has a middle eigenvalue. Give sigma and sigma_z above 0, or use"
              + " largest or smallest.");
    }
  }

  @Override
  Node apply(Options options, Derivatives derivatives) {
    List<Axis> axes = derivatives.axes;
    List<Node> elements = new ArrayList<>();
    for (int i = 0; i < axes.size(); i++) {
      for (Axis other : axes.subList(i, axes.size())) {
        elements.add(derivatives.second(axes.get(i), other));
      }
    }
    Which which = options.get(EIGENVALUE);
    if (axes.size() == 2) {
      return inPlane(elements.get(0), elements.get(1), elements.get(2), which);
    }
    return axes.size() == 1
        ? elements.get(0)
        : new Eigenvalue(which, elements.toArray(new Node[0]));
  }

  private static Node inPlane(Node xx, Node xy, Node yy, Which which) {
    Formula half = Formula.of(0.5f);
    Node gap = Pointwise.difference(xx, yy);
    Node spread = Pointwise.of(Formula.FIRST.times(half).hypot(Formula.SECOND), gap, xy);
    Node mean = Pointwise.of(Formula.FIRST.plus(Formula.SECOND).times(half), xx, yy);
    Formula signed = Formula.SECOND.times(Formula.of(which == Which.LARGEST ? 1 : -1));
    return Pointwise.of(Formula.FIRST.plus(signed), mean, spread);
  }
}
