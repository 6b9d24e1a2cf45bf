package gpufilters.cli.run;

import gpufilters.cli.image.StatedAxes;
import gpufilters.cli.zarr.StoreFiles;
import gpufilters.image.Axis;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The inputs that the user named, and how they are to be read.
 *
 * @param files and stores
 * @param sequence the axis along which the files of a folder are one stack
 */
public record FileChoice(
    List<Path> files,
    List<Path> folders,
    Glob glob,
    boolean recursive,
    Optional<Axis> sequence,
    StatedAxes axes) {
  public static FileChoice of(
      List<Path> paths, Glob glob, boolean recursive, Optional<Axis> sequence, StatedAxes axes) {
    Map<Boolean, List<Path>> kinds =
        paths.stream().collect(Collectors.partitioningBy(FileChoice::isFolder));
    return new FileChoice(kinds.get(false), kinds.get(true), glob, recursive, sequence, axes);
  }

  /** Whether a path is a folder of images, and not one image in a folder. */
  public static boolean isFolder(Path path) {
    return Files.isDirectory(path)
        && !StoreFiles.isZarr(path)
        && Format.named(path).orElse(null) != Format.ZARR;
  }

  /** Whether there is one input, whatever the folders hold. */
  public boolean isSingle() {
    if (sequence.isEmpty()) {
      return files.size() == 1 && folders.isEmpty();
    }
    return folders.isEmpty() || (files.isEmpty() && folders.size() == 1 && !recursive);
  }

  /** Names the whole run in a message. */
  public Path first() {
    return (folders.isEmpty() ? files : folders).get(0);
  }

  /** What changes the outputs, as the flags that follow a filter's options. */
  String flags() {
    return sequence.map(axis -> " --sequence " + axis.name().toLowerCase(Locale.ROOT)).orElse("")
        + (axes.isEmpty() ? "" : " --axes " + axes);
  }
}
