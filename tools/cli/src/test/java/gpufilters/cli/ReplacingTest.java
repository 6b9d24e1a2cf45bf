package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.image.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run may replace or delete, case by case. */
class ReplacingTest {
  @TempDir Path folder;
  private Path input;

  @BeforeEach
  void writeInput() throws IOException {
    input = Noise.write(folder.resolve("in.tif"), 1, 20, 12);
  }

  private Path at(String name) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return folder.resolve(name);
  }

  private void assertRefused(String cause, String words, Object... arguments) throws IOException {
    Map<Path, String> before = Folders.contents(folder);
    Outcome.of(words, "--overwrite", Arrays.asList(arguments)).failed(1, cause);
    Map<Path, String> after = Folders.contents(folder);
    after.keySet().removeIf(path -> path.endsWith(".gpu-filters-journal"));
    assertThat(after).isEqualTo(before);
  }

  @Test
  void aGroupOfImagesIsNotReplaced() throws IOException {
    Files.writeString(at("store.zarr/.zgroup"), "{\"zarr_format\": 2}");
    Noise.write(at("store.zarr/first.zarr"), 1, 8, 8);
    assertRefused("it holds first.zarr", "median", input, at("store.zarr") + "/");
  }

  @ParameterizedTest
  @ValueSource(strings = {"notes.txt", "labels/.zgroup", "0/notes.txt", "._folder/notes.txt"})
  void anImageWithOtherFilesIsNotReplaced(String other) throws IOException {
    Path store = Noise.write(at("out.zarr"), 1, 8, 8);
    Files.writeString(at("out.zarr/" + other), "precious");
    assertRefused("is not replaced: it holds", "median", input, store);
  }

  @Test
  void whatAFileBrowserLeftDoesNotKeepAnOutput() throws IOException {
    Path store = Noise.write(at("out.zarr"), 1, 8, 8);
    Files.writeString(store.resolve(".DS_Store"), "stray");
    Outcome.of("median --overwrite", input, store).succeeded();
    assertThat(Noise.readAll(store).bounds().width()).isEqualTo(12);
  }

  @Test
  void anOriginalBesideTheInputIsReplacedOnlyByName() throws IOException {
    Path picture = Noise.write(at("in.png"), 1, 9, 20);
    assertRefused("may be an original", "median", picture, folder);
    Outcome.of("median --overwrite", picture, input).succeeded();
    assertThat(Noise.readAll(input).bounds().width()).isEqualTo(20);
  }

  @Test
  void aMaskFileIsNotReplaced() throws IOException {
    Path mask = Files.writeString(at("mask.tif"), "1 2 1");
    assertRefused("is the input " + mask, "convolve", "--mask-file", mask, input, mask);
    String steps = "box; convolve mask_file=[" + mask + "]";
    assertRefused("is the input " + mask, "chain", "--steps", steps, input, mask);
  }

  @Test
  void oneImageOfAFolderDoesNotReplaceAnother() throws IOException {
    Path original = Noise.write(at("out/a.tif"), 1, 9, 9);
    Noise.write(at("raw/a.png"), 1, 9, 9);
    Files.createSymbolicLink(at("raw/b.tif"), original);
    Files.createSymbolicLink(at("out/b.tif"), original);
    assertRefused("is the input " + at("raw/b.tif"), "median", at("raw"), at("out"));
  }

  @Test
  void aStoreThatTheInputLinksIntoIsNotReplaced() throws IOException {
    Path store = Noise.write(at("store.zarr"), 1, 9, 9);
    Files.copy(store.resolve(".zattrs"), at("view.zarr/.zattrs"));
    Files.createSymbolicLink(at("view.zarr/0"), store.resolve("0"));
    assertRefused("holds the input", "median", at("view.zarr"), store);
  }

  @Test
  void clearingADraftTakesOnlyDrafts() throws IOException {
    Path inside = Files.copy(input, at("x.tif.gpu-filters-partial/a.tif"));
    assertRefused("holds the input", "box", inside, at("x.tif"));
    assertRefused("has other files", "box", input, at("x.tif"));
    assertRefused("kept for unfinished work", "box", input, inside.resolveSibling("b.tif"));
  }

  @Test
  void anOutputThatAKillLeftAsideIsPutBack() throws IOException {
    Path output = Noise.write(at("out.zarr"), 1, 8, 8);
    Files.move(output, at("out.zarr.gpu-filters-partial/replaced"));
    Outcome.of("box", input, output).failed(1, "exists");
    assertThat(Noise.readAll(output).bounds().width()).isEqualTo(8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.tif", "out.zarr"})
  void aLinkIsWrittenThrough(String name) throws IOException {
    Path target = at("elsewhere/" + name);
    Path link = Files.createSymbolicLink(at(name), folder.relativize(target));
    Outcome.of("box", input, link).succeeded();
    Block first = Noise.readAll(target);
    Outcome.of("maximum", input, link).failed(1, "--overwrite");
    Outcome.of("maximum --overwrite", input, link).succeeded();
    assertThat(link).isSymbolicLink();
    assertThat(Noise.readAll(target)).isNotEqualTo(first);
  }

  @Test
  void aNameMayBeAsLongAsTheDiskAllows() throws IOException {
    for (int length : new int[] {244, 255}) {
      Path output = at("n".repeat(length - 4) + ".tif");
      Outcome.of("box", input, output).succeeded();
      assertThat(output).isNotEmptyFile();
    }
    Outcome.of("box", input, at("n".repeat(252) + ".tif")).failed(1, "nnn.tif");
    assertThat(Folders.list(folder)).hasSize(3);
  }
}
