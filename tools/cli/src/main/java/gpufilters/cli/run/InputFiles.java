package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.image.Acquisition;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.Sequence;
import gpufilters.cli.image.StatedAxes;
import gpufilters.cli.tiff.OmeSet;
import gpufilters.cli.zarr.StoreFiles;
import gpufilters.image.Axis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What becomes one output: a file, a store, an OME-TIFF set or a sequence.
 *
 * @param path names it in messages
 * @param files all that is read for it
 * @param relative its path below the folder that was searched, which its output keeps
 */
public record InputFiles(Path path, List<Path> files, Path relative, Optional<Axis> sequence) {
  /** A file or store, with the other files of its set. */
  public static InputFiles of(Path path) {
    return of(path, Path.of(""));
  }

  static InputFiles of(Path path, Path subfolder) {
    List<Path> files = Format.filesOf(path);
    return new InputFiles(
        files.get(0), files, subfolder.resolve(nameOf(files.get(0))), Optional.empty());
  }

  static Path nameOf(Path path) {
    return Objects.requireNonNullElse(
        path.toAbsolutePath().normalize().getFileName(), Path.of("root"));
  }

  boolean isSetInOneFolder() {
    return sequence.isEmpty()
        && files.size() > 1
        && files.stream().allMatch(file -> Objects.equals(file.getParent(), path.getParent()));
  }

  /** Reads the headers. */
  Acquisition read(StatedAxes axes) throws IOException {
    if (sequence.isEmpty()) {
      return Format.read(path, axes);
    }
    if (Format.filesOf(files.get(0)).size() > 1) {
      throw new FilterException(
          "These files are an OME-TIFF set, which has its own axes. Leave out --sequence.");
    }
    // A sequence holds no file open, so closing it does not end it.
    ImageFile stack =
        Sequence.open(files, sequence.get(), file -> Format.only(Format.read(file, axes)));
    return index -> stack;
  }

  /** All but TIFF and Zarr become TIFF, which loses nothing. */
  public Path outputIn(Path folder) {
    Names.check(path.toString());

    String name = relative.getFileName().toString();
    Format format = Format.named(Path.of(name)).orElse(Format.PNG);
    if (sequence.isPresent()) {
      name += ".tif";
    } else if (OmeSet.isCompanion(path)) {
      name = name.replaceFirst("(\\.[^.]*){2}$", ".ome.tif");
    } else if (StoreFiles.isZarr(path) && format != Format.ZARR) {
      name += ".zarr";
    } else if (format == Format.PNG) {
      name = name.replaceFirst("(\\.[^.]*)?$", ".tif");
    }
    return folder.resolve(relative.resolveSibling(name));
  }
}
