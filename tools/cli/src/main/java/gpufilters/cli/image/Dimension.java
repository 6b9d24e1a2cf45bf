package gpufilters.cli.image;

import java.util.List;
import java.util.stream.Stream;

/**
 * One axis of a file's pixels, in the order in which they are stored.
 *
 * @param letter as tifffile has them: T, Z, C, Y, X, S for a pixel's samples, Q if unknown, and
 *     others for angles, tiles and so on
 */
public record Dimension(char letter, int length) {
  public static final char UNKNOWN = 'Q';
  public static final char SAMPLES = 'S';

  public Dimension named(char other) {
    return new Dimension(other, length);
  }

  /** Without the axes of length 1. */
  public static List<Dimension> squeezed(List<Dimension> shape) {
    return shape.stream().filter(each -> each.length > 1).toList();
  }

  public static List<Dimension> joined(List<Dimension> slower, List<Dimension> faster) {
    return Stream.concat(slower.stream(), faster.stream()).toList();
  }

  public static double product(List<Dimension> shape) {
    return shape.stream().mapToDouble(Dimension::length).reduce(1, (a, b) -> a * b);
  }

  @Override
  public String toString() {
    return letter == UNKNOWN ? "" + length : Character.toLowerCase(letter) + "=" + length;
  }
}
