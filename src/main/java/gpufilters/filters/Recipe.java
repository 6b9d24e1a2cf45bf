package gpufilters.filters;

import gpufilters.FilterException;
import gpufilters.graph.Mask;
import gpufilters.image.Axis;
import gpufilters.options.Key;
import gpufilters.options.Options;
import gpufilters.syntax.MaskFiles;
import gpufilters.syntax.Words;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.function.Function;

/** Checked options with their masks read in: all that is known before an image is. */
public final class Recipe {
  /** The Info line names a larger typed mask by its size. */
  private static final int LARGEST_LISTED_MASK = 10_000;

  private final Options typed;
  private final Options selfContained;
  private final float quotientByZero;

  /** For use outside ImageJ, where there is no {@code mask_image}. */
  public Recipe(Options options) {
    this(
        options,
        title -> {
          throw new FilterException("mask_image names an image open in ImageJ. Use mask_file.");
        },
        Float.POSITIVE_INFINITY);
  }

  /**
   * @param openImages gives the weights of the open image with a title
   * @param quotientByZero ImageJ's option of that meaning
   */
  public Recipe(Options options, Function<String, Mask> openImages, float quotientByZero) {
    this.quotientByZero = quotientByZero;
    typed = options.check();
    selfContained = Chain.map(options, step -> withMaskRead(step, openImages)).check();
  }

  /** The path that a key holds. */
  public static Path path(Options options, Key<String> key) {
    String text = options.get(key);
    try {
      return Paths.get(text);
    } catch (InvalidPathException e) {
      throw new FilterException(
          key + " is no valid path here: " + Words.quote(text) + " (" + e.getReason() + ").", e);
    }
  }

  private static Options withMaskRead(Options step, Function<String, Mask> openImages) {
    if (!step.has(Convolve.MASK_FILE) && !step.has(Convolve.MASK_IMAGE)) {
      return step;
    }
    Mask mask =
        step.has(Convolve.MASK_FILE)
            ? MaskFiles.read(path(step, Convolve.MASK_FILE))
            : openImages.apply(step.get(Convolve.MASK_IMAGE));
    return step.without(Convolve.MASK_FILE, Convolve.MASK_IMAGE).with(Convolve.MASK, mask);
  }

  /** The options with the weights of every mask file and mask image written out. */
  public Options selfContained() {
    return selfContained;
  }

  public float quotientByZero() {
    return quotientByZero;
  }

  /** The command and its options on one line. */
  public String summary() {
    String options = Chain.map(typed, Recipe::abridged).toText();
    String label = typed.kind().menuLabel();
    return options.isEmpty() ? label : label + " " + options.replace('\n', ' ').replace('\r', ' ');
  }

  private static Options abridged(Options step) {
    Mask mask = step.given(Convolve.MASK);
    if (mask == null || mask.count() <= LARGEST_LISTED_MASK) {
      return step;
    }
    String size = mask.size(Axis.X) + " x " + mask.size(Axis.Y) + " x " + mask.size(Axis.Z);
    return step.shownWith(Convolve.MASK, size + " weights, not listed");
  }
}
