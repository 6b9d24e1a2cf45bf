package gpufilters.graph;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.List;

/** A formula of two volumes, pixel by pixel. An integer result is rounded and clamped. */
public final class Pointwise extends Node {
  private final Formula formula;

  public Pointwise(Formula formula, PixelType type, Node first, Node second) {
    super(type, first.bounds(), first, second);
    this.formula = formula;
  }

  /** The same values as 32-bit pixels. */
  public static Node toFloat(Node input) {
    return input.type().isInteger()
        ? new Pointwise(Formula.FIRST, PixelType.FLOAT32, input, input)
        : input;
  }

  /** Of the first's type. */
  public static Node of(Formula formula, Node first, Node second) {
    return new Pointwise(formula, first.type(), first, second);
  }

  /** Of the first's type. Integers stop at 0. */
  public static Node difference(Node first, Node second) {
    return of(Formula.FIRST.minus(Formula.SECOND), first, second);
  }

  @Override
  boolean isExact() {
    return formula.isExact();
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.combine(inputs.get(0), inputs.get(1), formula, type(), target);
  }
}
