package gpufilters.options;

import gpufilters.FilterException;
import gpufilters.about.Version;
import gpufilters.filter.Operation;
import gpufilters.filter.Operations;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.options.Rescaling.Cause;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A recipe worked out for one size and type of image. */
public final class Lowered {
  private final Recipe recipe;
  private final StringBuilder notes = new StringBuilder();
  private final List<Rescaling> rescalings = new ArrayList<>();
  private final boolean isFlat;
  private final PixelType stored;
  private final PixelType filtered;

  /** The steps so far, on pixels that are already of the filtered type. */
  private Operation steps;

  private Operation operation;
  private boolean hasEllipsoid;
  private boolean subtractsLevels;
  private boolean keepsRange = true;

  Lowered(Recipe recipe, Region bounds, PixelType type, boolean rgb, double[] voxelSize) {
    this.recipe = recipe;
    Options options = recipe.selfContained();
    isFlat = bounds.depth() == 1;
    stored = type;
    filtered = options.convertsToFloat() ? PixelType.FLOAT32 : type;
    Rules.eachStep(options, step -> append(step, new Step(step, bounds, voxelSize), rgb));
    if (options.kind() == FilterKind.CHAIN && options.has(Keys.SUBTRACT)) {
      if (steps.resultType() != filtered) {
        throw new FilterException(
            "subtract needs the chain to keep the image's type, but dog makes it 32-bit."
                + " Add output=32-bit.");
      }
      checkActs(options, steps, notes.length() > 0);
      setSteps(Operations.subtractFromInput(steps));
      subtractsLevels |= filtered.isInteger();
      rescale(Cause.SUBTRACTION, false);
    }
  }

  private Operation append(Options options, Step step, boolean rgb) {
    Operation next = step.operation(steps == null ? filtered : steps.resultType(), rgb);
    setSteps(steps == null ? next : Operations.then(steps, next));
    if (options.has(Keys.SUBTRACT) || options.kind() == FilterKind.DOG) {
      checkActs(options, next, !step.note().isEmpty());
    }
    hasEllipsoid |= options.isEllipsoid();
    subtractsLevels |= options.has(Keys.SUBTRACT) && next.resultType().isInteger();
    if (options.has(Keys.SUBTRACT)) {
      rescale(Cause.SUBTRACTION, false);
    } else if (options.kind() == FilterKind.DOG) {
      rescale(Cause.DIFFERENCE, false);
    } else if (options.kind() == FilterKind.CONVOLVE) {
      rescale(Cause.MASK, step.hasUnitGain());
    } else if (options.isEllipsoid()) {
      rescale(Cause.ELLIPSOID, true);
    }
    String note = step.note();
    if (!note.isEmpty()) {
      notes.append(" (").append(note).append(')');
    }
    return next;
  }

  /** A filter that changes nothing would leave only zeros to a subtraction. */
  private void checkActs(Options options, Operation filter, boolean isRounded) {
    boolean staysInPixel = filter.halo().on(Axis.X) + filter.halo().on(Axis.Y) == 0;
    boolean cancelsInPlane =
        options.kind() == FilterKind.DOG
            && options.number(Keys.SIGMA) == options.number(Keys.SIGMA2);
    if (staysInPixel && filter.halo().on(Axis.Z) == 0 && isRounded) {
      throw new FilterException(
          "The scaled radius rounds to 0 pixels, so subtracting would leave nothing. Give a radius"
              + " of at least one pixel, or correct the image's scale.");
    }
    if (isFlat && options.spansPlanes() && (staysInPixel || cancelsInPlane)) {
      throw new FilterException(
          "This filter works across planes only, but the image has one slice and one frame, so"
              + " subtracting would leave nothing. Use a stack, correct the image's dimensions, or"
              + " change the sizes in x and y.");
    }
  }

  private void setSteps(Operation soFar) {
    steps = soFar;
    operation = filtered == stored ? steps : Operations.then(Operations.toFloat(stored), steps);
  }

  private void rescale(Cause cause, boolean staysInRange) {
    rescalings.add(new Rescaling(cause, operation));
    keepsRange &= staysInRange;
  }

  /** All of the work, the conversion to 32-bit and the subtraction included. */
  public Operation operation() {
    return operation;
  }

  /** Whether RGB alpha becomes 255, as under ImageJ's 3D rank filters and Image Calculator. */
  public boolean makesOpaque() {
    return hasEllipsoid || subtractsLevels;
  }

  /** Whether integer pixels are subtracted, so that a negative result becomes 0. */
  public boolean subtractsLevels() {
    return subtractsLevels;
  }

  /** Whether a flat area keeps its value, so that the input's display range suits the result. */
  public boolean keepsRange() {
    return keepsRange;
  }

  /** In the order of the steps. */
  public List<Rescaling> rescalings() {
    return Collections.unmodifiableList(rescalings);
  }

  /** The line for the result's Info: command, options, version and device. */
  public String infoLine(String device) {
    return recipe.summary() + notes + " | GPU Filters " + Version.NUMBER + " | " + device;
  }
}
