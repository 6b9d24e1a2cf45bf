package gpufilters.cli.image;

import static gpufilters.image.Luts.LEVELS;

import gpufilters.image.Luts;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A table of 256 colours. */
public final class Palette {
  public static final Palette INVERTED_GREY = of(level -> (LEVELS - 1 - level) * 0x010101);

  /** A LUT may mark a few levels, such as the saturated one, with a colour of their own. */
  private static final int MOST_JUMPS = 8;

  private static final int JUMP = 32;

  /** As TIFF has it: all reds, all greens and all blues, of 16 bits each. */
  private final int[] map;

  private Palette(int[] map) {
    this.map = map;
  }

  /** From a TIFF's table of up to 256 colours. Some writers give 8 bits of each value, not 16. */
  public static Palette ofTiff(int[] table) {
    int size = table.length / 3;
    int shift = Arrays.stream(table).allMatch(value -> value < LEVELS) ? Byte.SIZE : 0;
    int[] map = new int[3 * LEVELS];
    Arrays.setAll(map, i -> table[i / LEVELS * size + Math.min(i % LEVELS, size - 1)] << shift);
    return new Palette(map);
  }

  /** The function gives 0xRRGGBB for a level. */
  public static Palette of(IntUnaryOperator colours) {
    int[] map = new int[3 * LEVELS];
    Arrays.setAll(
        map, i -> ((colours.applyAsInt(i % LEVELS) >> (16 - i / LEVELS * 8)) & 0xff) << 8);
    return new Palette(map);
  }

  public int[] map() {
    return map.clone();
  }

  private int value(int primary, int level) {
    return map[primary * LEVELS + level] >> Byte.SIZE;
  }

  /** 0xRRGGBB. */
  public int colour(int level) {
    return (value(0, level) << 16) | (value(1, level) << 8) | value(2, level);
  }

  public boolean isInverted() {
    return Luts.isInverted(this::value);
  }

  public boolean isGrey() {
    return IntStream.range(0, LEVELS).allMatch(i -> colour(i) == value(0, i) * 0x010101);
  }

  /** Whether the indices are brightness, and do not merely number colours. */
  public boolean isLut() {
    long colours = IntStream.range(0, LEVELS).map(this::colour).distinct().count();
    long jumps = IntStream.range(1, LEVELS).filter(this::jumpsAt).count();
    // Zeiss's electron microscopes give every ninth grey a colour, for their annotations.
    long ownGreys = IntStream.range(0, LEVELS).filter(i -> colour(i) == i * 0x010101).count();
    return ownGreys > LEVELS * 3 / 4
        || IntStream.range(0, 3).allMatch(primary -> isRamp(primary, LEVELS))
        || (isGrey() && isRamp(0, usedLevels()))
        || (jumps <= MOST_JUMPS && colours > 4 * MOST_JUMPS);
  }

  /** A short table is padded with one colour. */
  private int usedLevels() {
    int used = LEVELS;
    while (used > 0 && colour(used - 1) == colour(LEVELS - 1)) {
      used--;
    }
    return used;
  }

  private boolean jumpsAt(int level) {
    return IntStream.range(0, 3).anyMatch(primary -> Math.abs(rise(primary, level)) > JUMP);
  }

  private boolean isRamp(int primary, int levels) {
    return IntStream.range(1, levels).allMatch(level -> rise(primary, level) >= 0)
        || IntStream.range(1, levels).allMatch(level -> rise(primary, level) <= 0);
  }

  private int rise(int primary, int level) {
    return value(primary, level) - value(primary, level - 1);
  }
}
