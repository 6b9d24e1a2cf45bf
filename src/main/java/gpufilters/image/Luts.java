package gpufilters.image;

import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Look-up tables of 256 colours, from outside ImageJ. */
public final class Luts {
  public static final int LEVELS = 256;

  private Luts() {}

  /**
   * ImageJ's rule: the table never gets brighter, short of its last entry.
   *
   * @param table gives the byte of a primary colour, from 0 to 2, at a level
   */
  public static boolean isInverted(IntBinaryOperator table) {
    return IntStream.range(1, LEVELS - 1)
        .allMatch(level -> brightness(table, level) <= brightness(table, level - 1));
  }

  private static int brightness(IntBinaryOperator table, int level) {
    return IntStream.range(0, 3).map(primary -> table.applyAsInt(primary, level)).sum();
  }
}
