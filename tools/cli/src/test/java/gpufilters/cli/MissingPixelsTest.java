package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.Json;
import gpufilters.cli.run.Format;
import gpufilters.image.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pixels that cannot be read are an error, and never zeros. */
class MissingPixelsTest {
  @TempDir Path folder;

  private Outcome filter(Path input) {
    return Outcome.of("box", input, folder.resolve("out.tif"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0/1", "0/1/0/0"})
  void aChunkBehindABrokenLink(String name) throws IOException {
    Path store = Noise.write(folder.resolve("in.zarr"), 2, 12, 10);
    Files.move(store.resolve(name), folder.resolve("moved"));
    Files.createSymbolicLink(store.resolve(name), folder.resolve("gone"));
    filter(store).failed(1, store.resolve(name), "is a link to pixels that are not there");
  }

  @Test
  void chunksStoredUnderTheOtherSeparator() throws IOException {
    Path store = Noise.write(folder.resolve("in.zarr"), 2, 12, 10);
    Path array = store.resolve("0/.zarray");
    Json.write(array, Json.read(array).without("dimension_separator"));
    filter(store).failed(1, "Correct the separator");
  }

  @Test
  void aStoreThatIsMovedAfterOpening() throws IOException {
    Path store = Noise.write(folder.resolve("in.zarr"), 2, 12, 10);
    try (ImageFile image = Format.open(store)) {
      Files.move(store, folder.resolve("moved"));
      assertThatThrownBy(() -> Noise.read(image, Region.PIXEL))
          .hasMessageContaining(store.toString());
    }
  }

  @Test
  void theSecondImageOfAPlainPgm() throws IOException {
    filter(Files.writeString(folder.resolve("in.pgm"), "P2 2 1 255 1 2\n".repeat(2)))
        .failed(1, "several images");
  }

  @Test
  void theLaterFramesOfAnAnimatedPng() throws IOException {
    Path file = Noise.write(folder.resolve("in.png"), 1, 12, 10);
    byte[] still = Files.readAllBytes(file);
    int headerBytes = 33;
    ByteBuffer animated = ByteBuffer.allocate(still.length + 20).put(still, 0, headerBytes);
    animated.putInt(8).put("acTL".getBytes(StandardCharsets.US_ASCII)).putInt(2).putLong(0);
    Files.write(file, animated.put(still, headerBytes, still.length - headerBytes).array());
    filter(file).failed(1, "animated PNG");
  }

  @Test
  void whatLiesBesideAZarrImageIsNamed() throws IOException {
    Path store = Noise.write(folder.resolve("in.zarr"), 2, 12, 10);
    Files.createDirectory(store.resolve("tables"));
    assertThat(filter(store).succeeded().err()).contains("not copied to the output: tables.");
  }
}
