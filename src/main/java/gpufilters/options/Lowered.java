package gpufilters.options;

import gpufilters.FilterException;
import gpufilters.about.Version;
import gpufilters.filter.Operation;
import gpufilters.filter.Operations;
import gpufilters.image.PixelType;
import gpufilters.image.Region;

/** A recipe worked out for one size and type of image. */
public final class Lowered {
  private final Recipe recipe;
  private final StringBuilder notes = new StringBuilder();
  private Operation operation;

  private boolean hasEllipsoid;
  private boolean subtractsLevels;
  private boolean isDifference;

  Lowered(Recipe recipe, Region bounds, PixelType type, boolean rgb, double[] voxelSize) {
    this.recipe = recipe;
    Options options = recipe.selfContained();
    PixelType filtered = options.convertsToFloat() ? PixelType.FLOAT32 : type;
    Rules.eachStep(options, step -> append(step, new Step(step, bounds, voxelSize), filtered, rgb));
    if (options.kind() == FilterKind.CHAIN && options.has(Keys.SUBTRACT)) {
      if (operation.resultType() != filtered) {
        throw new FilterException(
            "subtract needs the chain to keep the image's type, but dog makes it 32-bit."
                + " Add output=32-bit.");
      }
      operation = Operations.subtractFromInput(operation);
      subtractsLevels |= filtered.isInteger();
    }
    if (filtered != type) {
      operation = Operations.then(Operations.toFloat(type), operation);
    }
  }

  private Operation append(Options options, Step step, PixelType firstType, boolean rgb) {
    Operation next = step.operation(operation == null ? firstType : operation.resultType(), rgb);
    operation = operation == null ? next : Operations.then(operation, next);
    hasEllipsoid |= options.isEllipsoid();
    subtractsLevels |= options.has(Keys.SUBTRACT) && next.resultType().isInteger();
    isDifference |= options.kind() == FilterKind.DOG && !options.has(Keys.SUBTRACT);
    String note = step.note();
    if (!note.isEmpty()) {
      notes.append(" (").append(note).append(')');
    }
    return next;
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

  /** Whether the result lies around 0, whatever the input's range. */
  public boolean isDifference() {
    return isDifference;
  }

  /** The line for the result's Info: command, options, version and device. */
  public String infoLine(String device) {
    return recipe.summary() + notes + " | GPU Filters " + Version.NUMBER + " | " + device;
  }
}
