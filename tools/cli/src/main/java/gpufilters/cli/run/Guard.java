package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.zarr.StoreFiles;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The one judge of what a run may write, replace or delete. It knows all that the run reads, by
 * what the files are and not by their names, so no link and no other spelling gets past it.
 */
public final class Guard {
  /** As in Linux. */
  private static final int MAX_LINKS = 40;

  private final Request request;

  /** From the identity of each file or store that is read to the input that it belongs to. */
  private final Map<Object, Path> read = new HashMap<>();

  /** The same for the folders around those. */
  private final Map<Object, Path> around = new HashMap<>();

  /** The folders in which the images themselves lie. */
  private final Set<Object> homes = new HashSet<>();

  private final List<Path> unsearchedStores;

  /** The inputs are all that the run reads or skips as finished. */
  public Guard(Request request, List<InputFiles> inputs) throws IOException {
    this.request = request;
    List<Path> images = inputs.stream().flatMap(input -> input.files().stream()).toList();
    unsearchedStores = new ArrayList<>(images.stream().filter(Files::isDirectory).toList());
    for (Path input : Stream.concat(images.stream(), request.maskFiles().stream()).toList()) {
      protect(input, input);
    }
    for (Path image : images) {
      if (Files.exists(image)) {
        for (Path name : List.of(image.toAbsolutePath(), image.toRealPath())) {
          homes.add(identity(Objects.requireNonNullElse(name.getParent(), name)));
        }
      }
    }
  }

  private void protect(Path path, Path input) throws IOException {
    // What cannot be opened is reported when it is read.
    if (Files.exists(path)) {
      read.putIfAbsent(identity(path), input);
      Path folder = path.toRealPath().getParent();
      while (folder != null && around.putIfAbsent(identity(folder), input) == null) {
        folder = folder.getParent();
      }
    }
  }

  /** A store's levels or chunks may be links. The search is slow, so it waits for a deletion. */
  private void protectLinksInStores() throws IOException {
    for (Path store : unsearchedStores) {
      Files.walkFileTree(
          store,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused)
                throws IOException {
              return visitFile(folder, unused);
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes unused)
                throws IOException {
              if (Files.isSymbolicLink(file)) {
                protect(file, store);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException notReadByTheRunEither) {
              return FileVisitResult.CONTINUE;
            }
          });
    }
    unsearchedStores.clear();
  }

  private static Object identity(Path path) throws IOException {
    Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    return Objects.requireNonNullElse(key, path.toRealPath());
  }

  /** Unlike Files.exists, this fails on a name that the disk refuses. */
  static boolean exists(Path path) throws IOException {
    try {
      Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return true;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  /** The real path that writing to an output leads to. A link is written through. */
  static Path placeOf(Path output) throws IOException {
    Path place = output.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(place); links++) {
      if (links == MAX_LINKS) {
        throw new FilterException(output + " is a link that leads in a circle. Remove it.");
      }
      place = place.resolveSibling(Files.readSymbolicLink(place));
    }
    if (Files.exists(place)) {
      return place.toRealPath();
    }
    if (!Files.isDirectory(place.getParent())) {
      throw new FilterException("The folder " + place.getParent() + " does not exist.");
    }
    return place.getParent().toRealPath().resolve(place.getFileName());
  }

  /** Refuses to put an output at its place, over whatever is there now. */
  synchronized void checkOutput(Path output, Path place) throws IOException {
    checkUnread(place, "The output " + output);
    for (Path name : place) {
      if (name.toString().endsWith(Draft.SUFFIX)) {
        throw new FilterException(
            output + " lies in " + name + ", which is kept for unfinished work. Name another.");
      }
    }
    if (!exists(place)) {
      return;
    }
    if (request.namesFolder() && homes.contains(identity(place.getParent()))) {
      throw new FilterException(
          output
              + " lies beside the input and may be an original. Name another folder or, to replace"
              + " it, give its own name as OUTPUT and add --overwrite.");
    }
    if (!request.overwrite()) {
      throw new FilterException(output + " exists. Add --overwrite to replace it.");
    }
    if (!Files.isRegularFile(place)) {
      checkIsOneResult(output, place);
    }
  }

  private static void checkIsOneResult(Path output, Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new FilterException(output + " is no ordinary file, so it is not replaced.");
    }
    if (StoreFiles.entries(folder).isEmpty()) {
      return;
    }
    if (Format.named(output).orElse(null) != Format.ZARR || !StoreFiles.isZarr(folder)) {
      throw new FilterException(
          output + " is a folder but no Zarr output, so it is not replaced. Name another.");
    }
    Optional<Path> stranger = StoreFiles.firstStranger(folder);
    if (stranger.isPresent()) {
      throw new FilterException(
          output
              + " is not replaced: it holds "
              + folder.relativize(stranger.get())
              + ", which is no part of a filtered image. Name another output, or delete this one"
              + " yourself.");
    }
  }

  /** Refuses a folder for drafts that holds anything but drafts: it is about to be emptied. */
  synchronized void checkDrafts(Path folder) throws IOException {
    if (!exists(folder)) {
      return;
    }
    checkUnread(folder, "The folder for unfinished work, " + folder + ",");
    if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
        || !StoreFiles.entries(folder).stream().allMatch(Draft::isLeftover)) {
      throw new FilterException(
          "The name " + folder + " is needed for unfinished work, but has other files. Rename it.");
    }
  }

  /** Refuses a folder of outputs, which may be missing yet, and its journal. */
  synchronized void checkFolder(Path folder) throws IOException {
    for (Path input : request.selection().folders()) {
      if (Files.exists(folder) && Files.isSameFile(folder, input)) {
        throw new FilterException("The output must be a folder, and another one than the input.");
      }
    }
    checkSubfolder(folder);
    Path journal = folder.resolve(Journal.NAME);
    if (Files.exists(journal)) {
      checkUnread(journal.toRealPath(), "The journal " + journal);
    }
  }

  /** Refuses a folder for outputs, which may be missing yet. */
  synchronized void checkSubfolder(Path folder) throws IOException {
    if (Files.exists(folder) && !FileChoice.isFolder(folder)) {
      throw new FilterException("The output must be a folder, but " + folder + " is none.");
    }
    Path present = folder.toAbsolutePath();
    while (!Files.exists(present)) {
      present = present.getParent();
    }
    checkOutsideInputs(present.toRealPath(), "The output " + folder);
  }

  private void checkUnread(Path place, String subject) throws IOException {
    if (exists(place)) {
      protectLinksInStores();
    }
    if (Files.exists(place)) {
      refuseFor(read.get(identity(place)), subject + " is");
      refuseFor(around.get(identity(place)), subject + " holds");
    }
    checkOutsideInputs(place.getParent(), subject);
  }

  private void checkOutsideInputs(Path start, String subject) throws IOException {
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      refuseFor(read.get(identity(folder)), subject + " lies in");
    }
  }

  private static void refuseFor(Path input, String subjectAndVerb) {
    if (input != null) {
      throw new FilterException(
          subjectAndVerb + " the input " + input + ", or a part of it. Name another output.");
    }
  }
}
