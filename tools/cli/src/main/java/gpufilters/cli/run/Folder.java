package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.zarr.StoreFiles;
import gpufilters.device.Dispatcher;
import gpufilters.options.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Filters the images in a folder into another folder. */
public final class Folder {
  private static final String IMAGE_NAME = "(?is).+\\.(tiff?|btf|tf[28]|png|jpe?g|p[gpn]m|zarr)";

  private Folder() {}

  /** Whether a path is a folder of images, and not one image in a folder. */
  public static boolean isFolder(Path path) {
    return Files.isDirectory(path)
        && !StoreFiles.isZarr(path)
        && Format.named(path).orElse(null) != Format.ZARR;
  }

  /** The output for an image. All but TIFF and Zarr become TIFF, which loses nothing. */
  public static Path outputIn(Path folder, Path input) {
    Names.check(input.toString());
    String name = input.toAbsolutePath().normalize().getFileName().toString();
    Format format = Format.named(Path.of(name)).orElse(Format.PNG);
    if (StoreFiles.isZarr(input) && format != Format.ZARR) {
      return folder.resolve(name + ".zarr");
    }
    return folder.resolve(format == Format.PNG ? name.replaceFirst("(\\.[^.]*)?$", ".tif") : name);
  }

  /** Tells whether every image has its output now. */
  public static boolean run(Request request, Console console) throws IOException {
    List<Path> inputs = images(request.input(), console);
    Guard guard = new Guard(request, inputs);
    checkOutput(request, guard, inputs);
    Files.createDirectories(request.output());
    Journal journal = new Journal(request);
    List<Path> unfinished = new ArrayList<>();
    Map<String, Path> claimed = new HashMap<>();
    int finished = 0;
    int failed = 0;
    for (Path input : inputs) {
      try {
        Path output = request.outputOf(input);
        // Many file systems ignore case, and two links may lead to one place.
        Path rival =
            claimed.putIfAbsent(Guard.placeOf(output).toString().toLowerCase(Locale.ROOT), input);
        if (rival != null) {
          throw new FilterException(
              "Its output is also that of " + rival + ". Rename one of them.");
        }
        if (journal.isFinished(input, output)) {
          finished++;
        } else {
          unfinished.add(input);
        }
      } catch (IOException | FilterException e) {
        failed++;
        console.fail(input, e);
      }
    }
    if (finished > 0) {
      console.say("Already finished: " + finished + " of " + inputs.size() + ".");
    }
    Batch batch = new Batch(request, guard, Optional.of(journal), console, Batch.Writing.HERE);
    failed += batch.run(unfinished);
    if (failed > 0) {
      console.complain(failed + " of " + inputs.size() + " images failed.");
    }
    return failed == 0;
  }

  private static List<Path> images(Path folder, Console console) throws IOException {
    Map<Boolean, List<Path>> entries =
        StoreFiles.list(folder).stream()
            .filter(path -> !name(path).startsWith(".") && !name(path).endsWith(Draft.SUFFIX))
            .collect(Collectors.partitioningBy(Folder::isImage));
    List<Path> others = entries.get(false);
    if (!others.isEmpty()) {
      console.notice("Skipped, as subfolders or no images: " + Console.someOf(others));
    }
    if (entries.get(true).isEmpty()) {
      throw new FilterException("The folder holds no TIFF, PNG, JPEG, PGM, PPM or OME-Zarr image.");
    }
    return entries.get(true);
  }

  private static boolean isImage(Path path) {
    return StoreFiles.isZarr(path) || (name(path).matches(IMAGE_NAME) && !isFolder(path));
  }

  private static String name(Path path) {
    return path.getFileName().toString();
  }

  /** Refuses, before any work, what would go wrong for every image. */
  private static void checkOutput(Request request, Guard guard, List<Path> inputs)
      throws IOException {
    Path folder = request.output();
    guard.checkFolder(folder);
    for (Path input : inputs.stream().filter(Names::isValid).toList()) {
      Path output = outputIn(folder, input);
      if (!request.overwrite() && !request.resume() && Files.exists(output)) {
        throw new FilterException(
            output + " exists. Add --resume to skip what is finished, or --overwrite.");
      }
    }
    Dispatcher.expected(request.recipe().selfContained().given(Keys.DEVICE));
  }
}
