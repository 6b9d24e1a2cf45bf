package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.cli.run.FileChoice;
import gpufilters.cli.run.Format;
import gpufilters.cli.run.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs between random places of random trees, full of links, nesting and names that collide. */
class NothingIsLostTest {
  private static final int TREES = 200;
  private static final String NOTES = "notes.txt";
  private static final List<String> NAMES =
      List.of(
          "a.tif",
          "a.png",
          "b.tif",
          "s.zarr",
          "t.zarr",
          "d",
          "a.tif.gpu-filters-partial",
          "s.zarr.gpu-filters-partial");

  @TempDir Path trees;
  private Random random;
  private final List<Path> places = new ArrayList<>();
  private final List<Path> folders = new ArrayList<>();

  @Test
  void onlyAnEarlierOutputIsEverReplaced() throws IOException {
    int replacing = 0;
    int refused = 0;
    for (int seed = 0; seed < TREES; seed++) {
      random = new Random(seed * 7919L);
      Path root = Files.createDirectory(trees.toRealPath().resolve("tree" + seed));
      Path mask = grow(root);
      Path input = pick(places);
      Path output = random.nextInt(4) == 0 ? freePlace() : pick(places);
      if (random.nextInt(4) == 0) {
        output =
            output
                .getParent()
                .resolve("../" + output.getParent().getFileName())
                .resolve(output.getFileName());
      }
      boolean overwrite = random.nextInt(5) > 0;

      Set<Path> read = new HashSet<>();
      reach(mask, read);
      Map<Path, Path> outputs = outputs(input, output);
      Set<Path> replaceable = new HashSet<>();
      for (Map.Entry<Path, Path> job : outputs.entrySet()) {
        reach(job.getKey(), read);
        if (overwrite && Files.exists(job.getValue())) {
          addOwnFiles(job.getValue().toRealPath(), replaceable);
        }
      }
      replaceable.removeAll(read);
      Map<Path, String> before = Folders.contents(root);

      Outcome outcome =
          Outcome.of(
              "convolve --device java" + (overwrite ? " --overwrite" : ""),
              "--mask-file",
              mask,
              input,
              output);

      Map<Path, String> after = Folders.contents(root);
      List<Path> changed =
          before.keySet().stream()
              .filter(path -> !before.get(path).equals(after.get(path)))
              .toList();
      assertThat(changed).as("%s to %s: %s", input, output, outcome).isSubsetOf(replaceable);
      assertThat(outcome.err()).doesNotContain("Exception");
      if (outcome.code() == 0) {
        for (Map.Entry<Path, Path> job : outputs.entrySet()) {
          assertThat(Noise.readAll(job.getValue())).isEqualTo(Noise.readAll(job.getKey()));
        }
      }
      replacing += changed.isEmpty() ? 0 : 1;
      refused += outcome.err().contains(" the input ") ? 1 : 0;
    }
    assertThat(List.of(replacing, refused)).allMatch(count -> count > TREES / 30);
  }

  /** Returns a mask that copies the image, under a name that an output may have too. */
  private Path grow(Path root) throws IOException {
    places.clear();
    folders.clear();
    folders.add(Files.createDirectory(root.resolve("top")));
    places.addAll(folders);
    Path mask = Files.writeString(freePlace(), "1");
    places.add(mask);
    for (int width = 2; width < 11; width++) {
      Path place = freePlace();
      Path other = pick(places);
      int kind = random.nextInt(12);
      if (kind < 3) {
        Files.createSymbolicLink(place, kind == 0 ? freePlace() : other);
      } else if (kind == 3 && Files.isRegularFile(other)) {
        Files.createLink(place, other.toRealPath());
      } else if (Format.named(place).isPresent()) {
        Noise.write(place, 1, 2, width);
      } else {
        Files.createDirectory(place);
      }
      places.add(place);
      if (Files.isDirectory(place)) {
        folders.add(place);
      }
    }
    Files.writeString(pick(folders).resolve(NOTES), "precious");
    return mask;
  }

  private Path pick(List<Path> paths) {
    return paths.get(random.nextInt(paths.size()));
  }

  private Path freePlace() {
    Path place = pick(folders).resolve(NAMES.get(random.nextInt(NAMES.size())));
    return Files.exists(place, LinkOption.NOFOLLOW_LINKS)
        ? place.resolveSibling(random.nextLong() + ".tif")
        : place;
  }

  private static Map<Path, Path> outputs(Path input, Path output) throws IOException {
    if (!FileChoice.isFolder(input)) {
      return Map.of(
          input, FileChoice.isFolder(output) ? InputFiles.of(input).outputIn(output) : output);
    }
    Map<Path, Path> outputs = new HashMap<>();
    for (Path entry : Folders.list(input)) {
      boolean isImage = Format.named(entry).isPresent() || Files.exists(entry.resolve(".zattrs"));
      if (isImage && !FileChoice.isFolder(entry) && !entry.toString().endsWith("partial")) {
        outputs.put(entry, InputFiles.of(entry).outputIn(output));
      }
    }
    return outputs;
  }

  /** Adds the real paths of all that can be reached from a path. */
  private static void reach(Path path, Set<Path> found) throws IOException {
    if (Files.exists(path) && found.add(path.toRealPath()) && Files.isDirectory(path)) {
      try (Stream<Path> entries = Files.list(path.toRealPath())) {
        for (Path entry : entries.toList()) {
          reach(entry, found);
        }
      }
    }
  }

  /** An output is one file, or the four of a small store. */
  private static void addOwnFiles(Path output, Set<Path> files) {
    Stream.of("", ".zattrs", ".zgroup", "0/.zarray", "0/0/0")
        .map(output::resolve)
        .forEach(files::add);
  }
}
