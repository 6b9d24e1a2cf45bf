package gpufilters.syntax;

import static gpufilters.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.filters.Convolve;
import gpufilters.filters.Filters;
import gpufilters.filters.Recipe;
import gpufilters.graph.Mask;
import gpufilters.image.Axis;
import gpufilters.options.Options;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskParserTest {
  private static final String CLEAN = "1 -2 0.5; 0 4 0.25; 3 0 -1";

  private static String read(String text) {
    return MaskText.oneLine(MaskParser.parse(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 -2 0.5\n0 4 0.25\n3 0 -1\n",
        "1 -2 .5 0 4 .25 3 0 -1",
        "1,-2,.5,0,4,.25,3,0,-1\n",
        "1\t-2\t0.5\t\r\n0\t4\t0.25\t\r\n3\t0\t-1\t\r\n",
        "1 -2 0.5\r0 4 0.25\r3 0 -1",
        "1 -2 0.5\\n0 4 0.25\\n3 0 -1",
        "\uFEFF1,-2,0.5\n0,4,0.25\n3,0,-1\n,,\n",
        ",1,-2,0.5\n,0,4,0.25\n,3,0,-1",
        "1, -2, 0.5,\n0, 4, 0.25,\n3, 0, -1",
        "1;-2;0.5\n0;4;0.25\n3;0;-1",
        "sep=;\n1;-2;0,5\n;;\n0;4;0,25\n3;0;-1",
        "1\t-2\t0,5\n0\t4\t0,25\n3\t0\t-1",
        "1 -2 0,5; 0 4 0,25; 3 0 -1",
        "\"1\",\"-2\",\"0,5\"\n0,4,\"0,25\"\n3,0,-1",
        "\n\n  1  -2\u00a00.5\n\n0 4 0.25;\n3 0 -1;\n\n",
        "# mine\n1 -2 0.5 // top\n% middle\n0 4 0.25 % centre\n3 0 -1 # end",
        "1 -2 0.5 %\u00a0top\n0 4 0.25 /\u200b/ middle\n3 0 -1",
        "1 -2 0.5\u20280 4 0.25\u00853 0 -1",
        "Sobel 3 x 3\n1 -2 0.5\n0 4 0.25\n3 0 -1",
        "Kernel [3x3], sigma 1.5\nX0,X1,X2\n1,-2,0.5\n0,4,0.25\n3,0,-1",
        "1 −2 1/2\n0 +4 2.5e-1\n3E0 0. –1",
        "[[ 1.   -2.    0.5 ]\n [ 0.    4.\n 0.25]\n [ 3.    0.   -1.  ]]",
        "k = np.array([[1, -2, 0.5],\n [0, 4, 0.25],\n [3, 0, -1]],\n dtype=np.float32)",
        "[[1,-2,0.5],[0,4,0.25],[3,0,-1]]",
        "[\n [\n  1,\n -2,\n 0.5\n ],\n [0,4,0.25],\n [3,0,-1]\n]",
        "{{1, -2, 0.5}, {0, 4, 0.25}, {3, 0, -1}};",
        "k = [1 -2 0.5; 0 4 0.25; 3 0 -1];",
        "```csv\n1，－２，0.5\n0,4,0.25\n3,0,-1\n```",
        "[1,-2,0.5\n0,4,0.25\n3,0,-1]",
        "k =\n\n    1.0000   -2.0000    0.5000\n  0    4.0000    0.2500\n  3.0000  0   -1.0000\n"
      })
  void readsLikeTheCleanMask(String text) {
    assertThat(read(text)).isEqualTo(CLEAN);
  }

  static Stream<Arguments> shapes() {
    return Stream.of(
        Arguments.of("7", "7;"),
        Arguments.of("1 2 1", "1 2 1;"),
        Arguments.of("1 2 3 4", "1 2 3 4;"),
        Arguments.of("1 2 3 4 5 6 7 8 9;", "1 2 3 4 5 6 7 8 9;"),
        Arguments.of("k = [1 2 3 4 5 6 7 8 9];", "1 2 3 4 5 6 7 8 9;"),
        Arguments.of("np.array([[1,2,3,4,5,6,7,8,9]])", "1 2 3 4 5 6 7 8 9;"),
        Arguments.of("[1, 2, 3, 4, 5, 6, 7, 8, 9]", "1 2 3 4 5 6 7 8 9;"),
        Arguments.of("{{1,2,3,4,5,6,7,8,9}}", "1 2 3 4 5 6 7 8 9;"),
        Arguments.of("a,b,c,d,e,f,g,h,i\n1,2,3,4,5,6,7,8,9", "1 2 3 4 5 6 7 8 9;"),
        Arguments.of("text1=[1 2 3 4 5 6 7 8 9]", "1 2 3; 4 5 6; 7 8 9"),
        Arguments.of("k = {1, 2, 3, 4, 5, 6, 7, 8, 9};", "1 2 3; 4 5 6; 7 8 9"),
        Arguments.of("1,0,\n0,-1,", "1 0; 0 -1"),
        Arguments.of(",1,2,1,,", "1 2 1;"),
        Arguments.of("1.200,5\n2.5,1", "1.2 5; 2.5 1"),
        Arguments.of("1;2;1", "1; 2; 1"),
        Arguments.of("\"1\";\"2\"\n\"3\";\"4\032\"", "1; 2; 3; 4"),
        Arguments.of("1\n2\n1", "1; 2; 1"),
        Arguments.of("a;b;c\n1;2;1", "1 2 1;"),
        Arguments.of("[1,2;3,4]", "1 2; 3 4"),
        Arguments.of("1,0\n0,-1", "1 0; 0 -1"),
        Arguments.of("1,2;3,4\n5,6;7,8", "1.2 3.4; 5.6 7.8"),
        Arguments.of("1 2\n3 4\n---\n5 6\n7 8\n---\n", "1 2; 3 4; ---; 5 6; 7 8"),
        Arguments.of("1;2\n3;4\n---;\n5;6\n7;8", "1 2; 3 4; ---; 5 6; 7 8"),
        Arguments.of("[[[1 2]\n[3 4]]\n\n[[5 6]\n[7 8]]]", "1 2; 3 4; ---; 5 6; 7 8"));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void findsTheShape(String text, String clean) {
    assertThat(read(text)).isEqualTo(clean);
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        Arguments.of("1 2 1\n2 x 2\n1 2 1", 2, "\"x\" is not a number"),
        Arguments.of("l 2 1\n2 4 2\n1 2 1", 1, "\"l\" is not a number"),
        Arguments.of("one 2 1\n2 4 2\n1 2 1", 1, "start it with #"),
        Arguments.of("Kernel: 1 2 1\n2 4 2\n1 2 1", 1, "start it with #"),
        Arguments.of("1 2\r\\n3 4\\n\n5 x", 5, "\"x\""),
        Arguments.of("1- 2 %\u00a0top\n3 4", 1, "\"1-\""),
        Arguments.of(",\f,\n1,2", 1, "empty"),
        Arguments.of("[[1 2]\f[3 4]]", 1, "between the brackets"),
        Arguments.of("[1 [2 3]]", 1, "middle of a row"),
        Arguments.of("1f 2f 1f\n2 4 2", 1, "\"1f\""),
        Arguments.of("NaN NaN\n1 2", 1, "\"NaN\""),
        Arguments.of("1,2,1\n#DIV/0!,4,2\n1,2,1", 2, "#DIV/0!"),
        Arguments.of("25 %;50 %\n25 %;0 %", 1, "%"),
        Arguments.of("1 1/0", 1, "infinite"),
        Arguments.of("1 1e39", 1, "too large"),
        Arguments.of("1 ٢ 1", 1, "not a number"),
        Arguments.of("hello", 1, "not a row of numbers"),
        Arguments.of("1 2 1\n\n# gap\n2 4\n1 2 1", 4, "has 2 weights, but the first has 3"),
        Arguments.of("1 2\n3 4\n---\n5 6", 4, "equally tall"),
        Arguments.of("1,,-1\n2,,-2", 1, "empty"),
        Arguments.of("1\t\t-1\n2\t\t-2", 1, "empty"),
        Arguments.of("1,,\n,1,\n,,1", 2, "empty"),
        Arguments.of(",2,1\n2,4,2\n1,2,1", 1, "empty"),
        Arguments.of(";2;1\n2;4;2\n1;2;1", 1, "empty"),
        Arguments.of("\t2\t1\n2\t4\t2", 1, "write 0"),
        Arguments.of("1,2,\n2,4,2\n1,2,1", 1, "has 2 weights, but the next has 3"),
        Arguments.of("0.5,2,\n3,4,\n5,6,", 1, "last cell is empty"),
        Arguments.of("# mine\n;1;2\n;3;4\n;5;6", 2, "first or last cell is empty"),
        Arguments.of("1\t2\t\r\n3\t4\t\r\n5\t6\t\r\n", 1, "last cell is empty"),
        Arguments.of("a,b,c,d\n1,2,1,\n2,4,2,\n1,2,1,", 2, "last cell is empty"),
        Arguments.of("0,5;1,5\n1.200,5;2", 2, "thousands"),
        Arguments.of("0,5 1,5\n1.200,5 2,5", 2, "thousands"),
        Arguments.of("1\t2\n1,200.5\t2", 2, "thousands"),
        Arguments.of("\"0,5\",1\n\"1.200,5\",2", 2, "thousands"),
        Arguments.of("0,5;1,5\n1.2,5;2", 2, "not a number"),
        Arguments.of("0,25\n0,5\n0,25", 1, "comma"),
        Arguments.of("0,25;0,5;0,25", 1, "comma"),
        Arguments.of("0,25, 0,5, 0,25", 1, "comma"),
        Arguments.of("1;2\n1,024;2", 2, "thousands"),
        Arguments.of("1,\"1,024\",1", 1, "thousands"),
        Arguments.of("0.5;0,5\n1;1", 1, "comma"),
        Arguments.of(",0,1,2\n0,1,2,1\n1,2,4,2\n2,1,2,1", 2, "row labels"),
        Arguments.of("0,1,2\n1,2,1\n2,4,2\n1,2,1", 1, "number the columns"),
        Arguments.of(" ,X0,X1\n1,5,6\n2,7,8\n3,1,1", 1, "number the rows"),
        Arguments.of("[1 2 1; 2 4 2; 1 2 1]/16", 1, "factor"),
        Arguments.of("[[1 2]\n[3 4]", 2, "never closed"),
        Arguments.of("[1 2", 1, "never closed"),
        Arguments.of("[1 2]]", 1, "never opened"),
        Arguments.of("[[1 2] 5 [3 4]]", 1, "between the brackets"),
        Arguments.of("[[[[1]]],[[[2]]]]", 1, "three dimensions"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void namesTheLineAndTheCause(String text, int line, String cause) {
    assertRefused(() -> MaskParser.parse(text), "Line " + line + " ", cause);
  }

  @Test
  void limitsTheSize() {
    assertThat(MaskParser.parse("1 ".repeat(1023 * 1023)).size(Axis.Y)).isEqualTo(1023);
    assertRefused(() -> MaskParser.parse("1 ".repeat(1024)), "1024 x 1", "1023");
    assertRefused(() -> MaskParser.parse("1;".repeat(1024)), "1 x 1024");
    String plane = ("1 ".repeat(200) + "\n").repeat(200) + "---\n";
    assertRefused(() -> MaskParser.parse(plane.repeat(101)), "4,000,000");
    assertRefused(() -> MaskParser.parse("1 ".repeat(5_000_000)), "too many weights");
    assertRefused(() -> MaskParser.parse(("0,5;".repeat(1100) + "\n").repeat(1100)), "too many");
    assertRefused(() -> MaskParser.parse("# nothing\n[]"), "empty");
    assertRefused(() -> MaskParser.parse(""), "empty");
  }

  @Property(tries = 300, seed = "3")
  void writtenMasksReadBackExactly(
      @ForAll @IntRange(min = 1, max = 9) int width,
      @ForAll @IntRange(min = 1, max = 3) int height,
      @ForAll @IntRange(min = 1, max = 3) int depth,
      @ForAll long seed) {
    Random random = new Random(seed);
    float[] weights = new float[width * height * depth];
    for (int i = 0; i < weights.length; i++) {
      float any = Float.intBitsToFloat(random.nextInt());
      weights[i] = Float.isFinite(any) && random.nextBoolean() ? any : random.nextInt(3);
    }
    Mask mask = new Mask(width, height, depth, weights);
    assertThat(MaskParser.parse(MaskText.oneLine(mask))).usingRecursiveComparison().isEqualTo(mask);
    assertThat(MaskParser.parse(MaskText.lines(mask))).usingRecursiveComparison().isEqualTo(mask);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-16BE", "cp1252"})
  void readsFilesInAnyUsualEncoding(String encoding, @TempDir Path folder) throws IOException {
    Path file = folder.resolve("my [mask].txt");
    String text = "Größe 3×3\r\n1\t–2\t0,5\r\n0\t4\t0,25\r\n3\t0\t-1\r\n";
    Files.write(file, text.getBytes(Charset.forName(encoding)));
    Options options = Options.of(Filters.CONVOLVE).with(Convolve.MASK_FILE, file.toString());
    assertThat(new Recipe(options).selfContained().toText()).isEqualTo("mask=[" + CLEAN + "]");
  }

  @Test
  void refusesFilesThatHoldNoMask(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("mask.txt");
    assertRefused(() -> MaskFiles.read(file), "mask.txt", "does not exist");
    assertRefused(() -> MaskFiles.read(folder), "not a file");
    Files.write(file, new byte[] {'I', 'I', 42, 0, 8, 0, 0, 0});
    assertRefused(() -> MaskFiles.read(file), "not text", "mask_image");
    Files.writeString(file, "1 2\n3");
    assertRefused(() -> MaskFiles.read(file), "mask.txt", "Line 2");
    try (RandomAccessFile huge = new RandomAccessFile(file.toFile(), "rw")) {
      huge.setLength(33 << 20);
    }
    assertRefused(() -> MaskFiles.read(file), "32 MB");
  }
}
