package gpufilters.options;

import gpufilters.Border;
import gpufilters.FilterException;
import gpufilters.graph.Formula;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.graph.Pointwise;
import gpufilters.image.Axis;
import gpufilters.image.Image;
import gpufilters.image.PixelType;
import gpufilters.options.Rescaling.Cause;
import gpufilters.syntax.Numbers;
import java.util.function.Predicate;

/** Adds one filter to a graph: its own nodes, and what the shared keys put around them. */
public final class Step {
  private final Options options;
  private final double[] voxelSize;
  private final Image source;
  private final float quotientByZero;
  private final Effects effects;
  private final int earlierNotes;
  private Cause cause;
  private boolean keepsRange;

  /**
   * @param voxelSize as for {@link Sizes}
   * @param source is asked only what kind of image it is
   * @param quotientByZero what {@code divide} gives there; an infinity stands for the true quotient
   */
  public Step(
      Options options, double[] voxelSize, Image source, float quotientByZero, Effects effects) {
    this.options = options;
    this.voxelSize = voxelSize;
    this.source = source;
    this.quotientByZero = quotientByZero;
    this.effects = effects;
    earlierNotes = effects.notes.size();
  }

  /** Another filter of the same graph. */
  public Step inner(Options other) {
    return new Step(other, voxelSize, source, quotientByZero, effects);
  }

  public Node addTo(Node before) {
    Node input = options.kind().worksInFloat() ? Pointwise.toFloat(before) : before;
    Node result = options.kind().apply(this, input);
    if (options.has(Keys.SUBTRACT)) {
      if (result.type() != input.type()) {
        throw new FilterException(
            "subtract needs the filter to keep the image's type, but it gives 32-bit pixels."
                + " Add output=32-bit.");
      }
      checkActs(input, result, false);
      result = Pointwise.difference(input, result);
      effects.subtractsLevels |= input.type().isInteger();
      rescales(Cause.SUBTRACTION, false);
    }
    if (options.has(Keys.DIVIDE)) {
      checkActs(input, result, false);
      Formula quotient =
          Float.isInfinite(quotientByZero)
              ? Formula.FIRST.over(Formula.SECOND)
              : Formula.FIRST.over(Formula.SECOND, quotientByZero);
      result = new Pointwise(quotient, PixelType.FLOAT32, input, result);
      effects.divides = true;
      rescales(Cause.CALCULATION, false);
    }
    if (cause != null) {
      effects.rescalings.add(new Rescaling(cause, keepsRange, result));
    }
    return result;
  }

  /**
   * A filter that changes nothing would leave only zeros to a subtraction, or ones to a division.
   */
  public void checkActs(Node input, Node filtered, boolean cancelsInPlane) {
    Predicate<Axis> stays = axis -> filtered.reach().on(axis) == input.reach().on(axis);
    boolean staysInPixel = stays.test(Axis.X) && stays.test(Axis.Y);
    if (staysInPixel && stays.test(Axis.Z) && effects.notes.size() > earlierNotes) {
      throw new FilterException(
          "The scaled radius rounds to 0 pixels, so subtracting or dividing would leave nothing. Give a radius"
              + " of at least one pixel, or correct the image's scale.");
    }
    if (input.bounds().depth() == 1 && options.spansPlanes() && (staysInPixel || cancelsInPlane)) {
      throw new FilterException(
          "This filter works across planes only, but the image has one slice and one frame, so"
              + " subtracting or dividing would leave nothing. Use a stack, correct the image's dimensions, or"
              + " change the sizes in x and y.");
    }
  }

  public Options options() {
    return options;
  }

  public Sizes sizes() {
    return new Sizes(options, voxelSize);
  }

  /** Whether these pixels are a colour of an RGB image. */
  public boolean isColour(Node input) {
    return source.isRgb() && input.type().isInteger();
  }

  /** Whether what looks bright, or else dark, has the high values under the image's LUT. */
  public boolean isHigh(boolean bright) {
    return bright != source.hasInvertedLut();
  }

  /** What lies around a volume. */
  public Outside outside(Node input) {
    PixelType type = input.type();
    double value = options.get(Keys.BORDER_VALUE);
    if (type.isInteger() && (value != Math.rint(value) || value < 0 || value > type.maxLevel())) {
      throw new FilterException(
          ("border_value is " + Numbers.format(value))
              + (", but this image holds whole numbers from 0 to " + type.maxLevel())
              + ". Use one of those, or add output=32-bit.");
    }
    Border border = options.has(Keys.BORDER) ? options.get(Keys.BORDER) : options.usualBorder();
    return new Outside(input.bounds(), border, (float) value);
  }

  /** Says that ImageJ's own command would set a new display range. */
  public void rescales(Cause command, boolean flatAreasStay) {
    cause = command;
    keepsRange = flatAreasStay;
  }

  /** Says that ImageJ's own command would enhance the contrast, unless the image is 8-bit. */
  public void stretches(Node input) {
    if (input.type() != PixelType.UINT8) {
      rescales(Cause.STRETCH, false);
    }
  }

  /** Says that ImageJ's own command would make an RGB image opaque. */
  public void losesAlpha() {
    effects.losesAlpha = true;
  }

  /** Says that ImageJ's own command would change whole planes. */
  public void ignoresSelection() {
    effects.ignoresSelection = true;
  }

  /** Has the Info line say that a size was rounded. */
  public void noteRounding(String note) {
    effects.notes.add(note);
  }
}
