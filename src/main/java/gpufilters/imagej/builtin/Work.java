package gpufilters.imagej.builtin;

import gpufilters.FilterException;
import gpufilters.graph.Node;
import gpufilters.options.FilterKind;
import gpufilters.options.Options;
import gpufilters.options.Step;
import ij.process.ImageProcessor;
import java.util.function.BiFunction;
import java.util.function.Function;

/** What one of ImageJ's commands does, in our terms. */
interface Work {
  String NO_SIZE = "A size or weight is 0, or outside our range.";
  String SQUARES_OF_FLOATS = "Its variance of 32-bit pixels depends on the order of its sums.";

  /**
   * The filter for pixels with these digits.
   *
   * @throws Declined if ImageJ must do it
   * @throws FilterException past our limits
   */
  Options on(Digits pixels);

  /** Whether to look for the last digits, given the finest that they could be. */
  default boolean needsLastDigits(Digits finest) {
    return false;
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new Declined(otherwise);
    }
  }

  /** On a strip that is thinner than a sample of the ball, ImageJ has quirks of its own. */
  static void requireArea(ImageProcessor plane) {
    require(Math.min(plane.getWidth(), plane.getHeight()) > 8, "The image is only a thin strip.");
  }

  /** Work that adds floats, and so asks for {@link Digits#unitForSumOf}. */
  static Work summing(Function<Digits, Options> filter) {
    return new Work() {
      @Override
      public Options on(Digits pixels) {
        return filter.apply(pixels);
      }

      @Override
      public boolean needsLastDigits(Digits finest) {
        try {
          finest.checkOrdinary();
          on(finest);
          return false;
        } catch (Declined | FilterException e) {
          return true;
        }
      }
    };
  }

  /** A filter that is in no menu. Its name tells it from the others that one command may make. */
  static Options graph(String name, boolean is3D, BiFunction<Step, Node, Node> nodes) {
    return Options.of(
        new FilterKind(name, name, "", "") {
          @Override
          protected boolean spansPlanes(Options options) {
            return is3D;
          }

          @Override
          protected Node apply(Step step, Node input) {
            return nodes.apply(step, input);
          }
        });
  }
}
