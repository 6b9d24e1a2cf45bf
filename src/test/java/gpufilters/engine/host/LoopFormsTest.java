package gpufilters.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Border;
import gpufilters.graph.Outside;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Shelf;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loops that have a form for each kind of compiler. The other tests meet only this Java's. */
class LoopFormsTest {
  private static final int LEVELS = 1 << 16;

  @ParameterizedTest
  @EnumSource(Casts.class)
  void everyLevelIsReadAndWrittenAsItIs(Casts casts) {
    int[] levels = IntStream.range(0, LEVELS).toArray();
    short[] shorts = new short[LEVELS + 1];
    byte[] bytes = new byte[257];
    casts.write(levels, 0, shorts, 1, LEVELS);
    casts.write(levels, 0, bytes, 1, 256);
    int[][] keys = new int[2][LEVELS + 2];
    float[][] floats = new float[2][LEVELS + 2];

    casts.read(shorts, 1, keys[0], 2, LEVELS);
    casts.read(shorts, 1, floats[0], 2, LEVELS);
    casts.read(bytes, 1, keys[1], 2, 256);
    casts.read(bytes, 1, floats[1], 2, 256);

    assertThat(IntStream.range(0, LEVELS))
        .allMatch(
            i -> (shorts[i + 1] & 0xffff) == i && keys[0][i + 2] == i && floats[0][i + 2] == i);
    assertThat(IntStream.range(0, 256))
        .allMatch(i -> (bytes[i + 1] & 0xff) == i && keys[1][i + 2] == i && floats[1][i + 2] == i);
  }

  @ParameterizedTest
  @EnumSource(Casts.class)
  void floatsAreRoundedAndClamped(Casts casts) {
    float[] row = {Float.NaN, -1e30f, -3, 0.49f, 0.5f, 200, 255.5f, 40_000, 65_535.5f, 1e30f};
    short[] shorts = new short[row.length + 1];
    byte[] bytes = new byte[row.length + 1];

    casts.write(row, 0.5f, shorts, 1, row.length);
    casts.write(row, 0.5f, bytes, 1, row.length);

    assertThat(IntStream.rangeClosed(1, row.length).map(i -> shorts[i] & 0xffff))
        .containsExactly(0, 0, 0, 0, 1, 200, 256, 40_000, 65_535, 65_535);
    assertThat(IntStream.rangeClosed(1, row.length).map(i -> bytes[i] & 0xff))
        .containsExactly(0, 0, 0, 0, 1, 200, 255, 255, 255, 255);
  }

  @ParameterizedTest
  @EnumSource(KeyRows.class)
  void keysAreOrderedEvenWhereTheirDifferenceOverflows(KeyRows rows) {
    int[] first = {1, 7, Integer.MIN_VALUE, SortKeys.ABSENT, 4};
    int[] second = {2, -7, SortKeys.NAN, -2, 4};
    int[] least = new int[first.length];
    int[] greatest = new int[first.length];

    rows.least(least, first, second, first.length);
    rows.greatest(greatest, first, second, first.length);
    rows.order(first, second, first, second, first.length);

    assertThat(least).containsExactly(1, -7, Integer.MIN_VALUE, -2, 4).isEqualTo(first);
    assertThat(greatest).containsExactly(2, 7, SortKeys.NAN, SortKeys.ABSENT, 4).isEqualTo(second);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 9, 36})
  void levelsAndFloatsGiveTheSameSumToTheBit(int reach) {
    Random random = new Random(reach);
    int width = 50;
    HostBlock block = new HostBlock(PixelType.UINT16, Region.ofSize(width, 1, 1));
    block.allocate(Shelf.borrow(Shelf.Use.BLOCKS));
    block.writeKeys(random.ints(width, 0, LEVELS).toArray(), 0, 0, width);
    Outside outside = new Outside(block.region, Border.CONSTANT, 65_535);
    RowReader reader = new RowReader(block, outside, -reach, width + 2 * reach);
    float[] pixels = new float[reader.count()];
    reader.read(0, 0, pixels);
    float[] weights = new float[reach + 1];
    IntStream.rangeClosed(0, reach).forEach(k -> weights[k] = random.nextFloat());
    float[] expected = new float[width];
    for (int x = 0; x < width; x++) {
      expected[x] = weights[0] * pixels[reach + x];
      for (int k = 1; k <= reach; k++) {
        expected[x] += weights[k] * (pixels[reach + x - k] + pixels[reach + x + k]);
      }
    }

    Scratch scratch = Scratch.open();
    PaddedRow[] rows = {new PaddedRow.Floats(width, reach), new PaddedRow.Levels(width, reach)};
    for (PaddedRow row : rows) {
      float[] sum = new float[width];
      row.load(reader, 0, 0);
      row.scale(sum, weights[0], width);
      row.addPairs(sum, weights, width);

      assertThat(sum).isEqualTo(expected);
      assertThat(row.value(3)).isEqualTo(block.value(3));
    }
    scratch.close();
  }
}
