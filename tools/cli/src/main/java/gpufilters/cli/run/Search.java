package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.zarr.StoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the inputs of a selection. */
public final class Search {
  private static final String IMAGE_NAME =
      "(?is).+\\.(tiff?|btf|tf[28]|stk|svs|png|jpe?g|gif|bmp|p[gpn]m|zarr|companion\\.ome)";

  private final FileChoice selection;
  private final Optional<Path> output;
  private final List<InputFiles> found = new ArrayList<>();
  private final List<Path> skipped = new ArrayList<>();

  /** The files of the inputs so far, so that one that is named twice, or a set, counts once. */
  private final Set<Path> taken = new HashSet<>();

  private Search(FileChoice selection, Optional<Path> output) {
    this.selection = selection;
    this.output = output;
  }

  /** The folder of outputs is not searched, wherever it lies. */
  public static List<InputFiles> inputs(
      FileChoice selection, Optional<Path> output, Console console) throws IOException {
    Search search = new Search(selection, output.filter(Files::exists));
    List<Path> files = selection.files();
    if (!files.isEmpty()) {
      search.add(files, files.get(0).toAbsolutePath().getParent(), Path.of(""));
    }
    List<Path> folders = selection.folders();
    for (Path folder : folders) {
      search.walk(
          folder, folder, folders.size() > 1 ? InputFiles.nameOf(folder) : Path.of(""), List.of());
    }
    search.tellOfSkipped(console);
    if (search.found.isEmpty()) {
      throw new FilterException(
          "The folder holds no "
              + Format.INPUTS
              + " image"
              + (selection.glob() == Glob.ALL
                  ? "."
                  : " that matches --glob " + selection.glob() + ".")
              + (search.skipped.stream().anyMatch(Files::isDirectory)
                  ? " For its subfolders, add --recursive."
                  : ""));
    }
    return search.found;
  }

  /** A link back to a folder above is not followed. */
  private void walk(Path top, Path folder, Path subfolder, List<Path> above) throws IOException {
    List<Path> chain = Stream.concat(above.stream(), Stream.of(folder.toRealPath())).toList();
    List<Path> images = new ArrayList<>();
    List<Path> below = new ArrayList<>();
    for (Path entry : StoreFiles.entries(folder)) {
      String name = entry.getFileName().toString();
      if (name.startsWith(".") || name.endsWith(Draft.SUFFIX)) {
        continue;
      }
      if (FileChoice.isFolder(entry)) {
        boolean isOutput = output.isPresent() && Files.isSameFile(entry, output.get());
        if (!isOutput) {
          (selection.recursive() && !chain.contains(entry.toRealPath()) ? below : skipped)
              .add(entry);
        }
      } else if (selection.glob().matches(top.relativize(entry))) {
        (StoreFiles.isZarr(entry) || name.matches(IMAGE_NAME) ? images : skipped).add(entry);
      }
    }
    add(images, folder, subfolder);
    for (Path next : below) {
      walk(top, next, subfolder.resolve(next.getFileName()), chain);
    }
  }

  private void add(List<Path> images, Path folder, Path subfolder) {
    if (selection.sequence().isPresent()) {
      if (!images.isEmpty()) {
        Path relative = subfolder.toString().isEmpty() ? InputFiles.nameOf(folder) : subfolder;
        found.add(new InputFiles(folder, images, relative, selection.sequence()));
      }
      return;
    }
    for (Path image : images) {
      if (taken.add(image.toAbsolutePath())) {
        InputFiles input = InputFiles.of(image, subfolder);
        input.files().forEach(file -> taken.add(file.toAbsolutePath()));
        found.add(input);
      }
    }
  }

  private void tellOfSkipped(Console console) {
    Map<String, List<Path>> byReason = new LinkedHashMap<>();
    for (Path path : skipped) {
      if (!taken.contains(path.toAbsolutePath())) {
        String advice =
            VendorFormat.named(path)
                .filter(unused -> !Files.isDirectory(path))
                .map(VendorFormat::advice)
                .orElse("");
        byReason.computeIfAbsent(advice, unused -> new ArrayList<>()).add(path);
      }
    }
    byReason.forEach(
        (advice, paths) ->
            console.notice(
                advice.isEmpty()
                    ? "Skipped, as subfolders or no images: " + Console.someOf(paths)
                    : "Skipped: " + Console.someOf(paths) + " " + advice));
  }
}
