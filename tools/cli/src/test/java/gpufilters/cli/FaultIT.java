package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.cli.image.ImageFile;
import gpufilters.cli.run.Format;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills, full disks, small heaps and absurd headers, each in a JVM of its own. */
class FaultIT {
  /** Slow enough to be caught midway. */
  private static final String SLOW = "median --radius 4 --radius-z 2 --device java";

  @TempDir static Path inputs;

  /** 130 MB. */
  private static Path stack;

  @TempDir Path folder;

  @BeforeAll
  static void writeStack() throws IOException {
    stack = Noise.write(inputs.resolve("stack.tif"), 68, 1000, 1000);
  }

  private static ProcessBuilder commandLine(String heap, String words, Object... arguments) {
    return new ProcessBuilder(Child.commandLine(heap, words, arguments));
  }

  private static boolean hasPixels(Path draft) throws IOException {
    if (draft == null || !Files.isDirectory(draft)) {
      return draft != null && Files.size(draft) > 0;
    }
    return !Folders.list(draft.resolve("0")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.tif", "out.zarr"})
  void aKillLeavesNothingThatLooksFinished(String name) throws Exception {
    Path output = folder.resolve(name);
    try (Child child = new Child(commandLine("128m", SLOW, stack, output))) {
      child.until(() -> hasPixels(Folders.draftOf(output)));
    }
    assertThat(output).doesNotExist();
    Outcome.of("median", Folders.draftOf(output), folder.resolve("x.tif"))
        .failed(name.endsWith("tif") ? 1 : 2, name.endsWith("tif") ? "no TIFF" : "is a folder");

    Outcome.of("median", Noise.write(inputs.resolve("small " + name), 1, 9, 9), output).succeeded();
    assertThat(Folders.names(folder)).containsExactly(name);
  }

  @Test
  void anInterruptedRunCleansUpAndKeepsTheOldOutput() throws Exception {
    Path output = Files.writeString(folder.resolve("out.tif"), "precious");
    try (Child child = new Child(commandLine("128m", SLOW + " --overwrite", stack, output))) {
      child.until(() -> hasPixels(Folders.draftOf(output)));
      child.process().destroy();
      assertThat(child.await().code()).isNotZero();
    }
    assertThat(Folders.names(folder)).containsExactly("out.tif");
    assertThat(output).hasContent("precious");
  }

  @Test
  void anInterruptedFolderRunLeavesNoDraftAndBeginsNoOther() throws Exception {
    Path in = Files.createDirectory(folder.resolve("in"));
    Path out = folder.resolve("out");
    Path store = Noise.write(in.resolve("a.zarr"), 64, 700, 700);
    for (String name : List.of("b.zarr", "c.zarr", "d.zarr", "e.zarr")) {
      Files.createSymbolicLink(in.resolve(name), store);
    }
    try (Child child = new Child(commandLine("128m", SLOW, in, out))) {
      child.until(
          () ->
              Folders.list(out).size() == 1
                  && hasPixels(
                      Folders.list(Folders.list(out).get(0)).stream().findFirst().orElse(null)));
      child.process().destroy();
      assertThat(child.await().err()).doesNotContain("Exception", "failed");
    }
    assertThat(Folders.names(out)).isEmpty();
  }

  /** A limit on file sizes fails a write midway, as a full disk does, and needs no privileges. */
  @Tag("system")
  @Test
  void aFailedWriteIsReportedAndTheRestGoOn() throws Exception {
    Path in = Files.createDirectory(folder.resolve("in"));
    Path out = folder.resolve("out");
    Files.createSymbolicLink(in.resolve("large.tif"), stack);
    Noise.write(in.resolve("small.tif"), 1, 9, 9);
    List<String> limited =
        Child.line(
            "sh -c",
            "ulimit -f 4096 && exec \"$@\"",
            "sh",
            Child.commandLine("256m", "box --device java", in, out));
    Child.run(new ProcessBuilder(limited)).failed(1, "large.tif: Reading or writing failed");
    assertThat(Folders.names(out)).containsExactly("small.tif");
  }

  @Test
  void aStackOfTwiceTheHeapStreamsThroughTiffAndZarr() throws Exception {
    String filter = "box --radius 1 --radius-z 2 --border wrap --device java";
    Path zarr = folder.resolve("once.zarr");
    Child.run(commandLine("64m", filter, stack, zarr)).succeeded();
    Child.run(commandLine("64m", filter, zarr, folder.resolve("twice.tif"))).succeeded();

    String step = "box radius=1 radius_z=2 border=wrap";
    Outcome.of("chain --device java --steps", step + ";" + step, stack, folder.resolve("whole.tif"))
        .succeeded();
    assertThat(Noise.readAll(folder.resolve("twice.tif")))
        .isEqualTo(Noise.readAll(folder.resolve("whole.tif")));
  }

  @Test
  void aShardLargerThanTheHeapIsWrittenChunkByChunk() throws Exception {
    Path empty = zarrV3("[64, 1024, 1024]", "[16, 64, 64]");
    Path output = folder.resolve("out.zarr");
    Child.run(commandLine("64m", "box --radius 1 --border zero --device java", empty, output))
        .succeeded();
    try (ImageFile result = Format.open(output)) {
      Region corner = Region.PIXEL.with(Axis.Z, 63, 1).with(Axis.Y, 1023, 1).with(Axis.X, 1021, 3);
      assertThat(Noise.read(result, corner).pixels())
          .isEqualTo(ShortBuffer.wrap(new short[] {600, 600, 400}));
    }
  }

  /** One shard of 16-bit pixels that are all 900, which takes no chunk on disk. */
  private Path zarrV3(String shape, String chunks) throws IOException {
    Path array = Files.createDirectories(folder.resolve("in.zarr/0"));
    Files.writeString(
        array.resolveSibling("zarr.json"),
        """
        {"zarr_format": 3, "node_type": "group", "attributes": {"ome": {"version": "0.5",
         "multiscales": [{"axes": [{"name": "z"}, {"name": "y"}, {"name": "x"}],
                          "datasets": [{"path": "0"}]}]}}}
        """);
    Files.writeString(
        array.resolve("zarr.json"),
        """
        {"zarr_format": 3, "node_type": "array", "data_type": "uint16", "fill_value": 900,
         "shape": %1$s, "chunk_key_encoding": {"name": "default"},
         "chunk_grid": {"name": "regular", "configuration": {"chunk_shape": %1$s}},
         "codecs": [{"name": "sharding_indexed", "configuration": {"chunk_shape": %2$s,
           "codecs": [{"name": "bytes"}], "index_codecs": [{"name": "bytes"}, {"name": "crc32c"}]}}]}
        """
            .formatted(shape, chunks));
    return array.getParent();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[1, 1, 99999999999999999999999] | [1, 1, 1] | must be 1 to 16777216",
        "[1, 1, -5] | [1, 1, 1] | must be 1 to 16777216",
        "[4096, 4096, 4096] | [1, 1, 1] | over 1048576 chunks",
        "[4096, 4096, 4096] | [4096, 4096, 4096] | the limit is 2000 MB",
        "[65536, 65536, 32768] | [256, 256, 32768] | the limit is 2000 MB"
      })
  void absurdZarrHeadersAreRefused(String shape, String chunks, String cause) throws IOException {
    Outcome.of("median", zarrV3(shape, chunks), folder.resolve("out.tif")).failed(1, cause);
  }

  @Test
  void absurdHeadersAreRefusedInASmallHeap() throws Exception {
    Path in = Files.createDirectory(folder.resolve("in"));
    Files.writeString(in.resolve("a.pgm"), "P5 16000000 16000000 255\n0");
    Files.writeString(in.resolve("b.pgm"), "P2 99999999999999999999999 1 255\n0");
    Files.write(in.resolve("c.tif"), tiff(2_000_000_000, 1, ""));
    Files.write(in.resolve("d.tif"), tiff(1_000_000, 1, ""));
    Files.write(in.resolve("e.tif"), tiff(1_000_000, 8, ""));
    Files.write(in.resolve("f.tif"), tiff(20_000, 8, ""));
    Files.write(in.resolve("g.tif"), tiff(2, 1, "ImageJ=1\nimages=2000000000\n"));
    byte[] png = Files.readAllBytes(Noise.write(folder.resolve("small.png"), 1, 9, 9));
    Files.write(
        in.resolve("h.png"), ByteBuffer.wrap(png).putInt(16, 30_000).putInt(20, 30_000).array());

    Outcome outcome =
        Child.run(commandLine("256m", "median --device java", in, folder.resolve("out")));

    outcome.failed(
        1,
        "a.pgm: The file ends before",
        "b.pgm: The header gives the width",
        "c.tif: The header gives the width",
        "d.tif: The file ends before",
        "e.tif: The pixels are stored in pieces",
        "f.tif: The pixels are stored in pieces",
        "g.tif: The file ends before",
        "h.png: The pixels are stored in pieces",
        "8 of 8");
    assertThat(outcome.err()).doesNotContain("ran out of memory");
  }

  @Test
  void anOutputLargerThanTheDiskIsRefusedBeforeAnyWork() throws IOException {
    Path zarr = Noise.write(folder.resolve("in.zarr"), 16, 256, 256);
    Path array = zarr.resolve("0/.zarray");
    String shape = "\"shape\": [100000, 30000, 30000]";
    Files.writeString(array, Files.readString(array).replaceFirst("\"shape\"[^\\]]*]", shape));
    Outcome.of("median", zarr, folder.resolve("out.tif")).failed(1, "the disk has only");
  }

  /** A square 8-bit page in one strip, of which four bytes are there. */
  private static byte[] tiff(int side, int compression, String description) {
    ByteBuffer file = ByteBuffer.allocate(256).putInt(0x4d4d002a).putInt(8).putShort((short) 7);
    Stream.of(
            new int[] {256, 4, 1, side},
            new int[] {257, 4, 1, side},
            new int[] {258, 4, 1, 8},
            new int[] {259, 4, 1, compression},
            new int[] {270, 2, 100, 128},
            new int[] {273, 4, 1, 250},
            new int[] {279, 4, 1, 4})
        .forEach(
            tag ->
                file.putShort((short) tag[0])
                    .putShort((short) tag[1])
                    .putInt(tag[2])
                    .putInt(tag[3]));
    return file.put(128, description.getBytes(StandardCharsets.US_ASCII)).array();
  }
}
