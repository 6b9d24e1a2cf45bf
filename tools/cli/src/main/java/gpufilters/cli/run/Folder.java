package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.zarr.StoreWriter;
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

/** Filters any number of inputs into a folder. */
public final class Folder {
  private Folder() {}

  /** Tells whether every image has its output now. */
  public static boolean run(Request request, Console console) throws IOException {
    List<InputFiles> inputs =
        Search.inputs(request.selection(), Optional.of(request.output()), console);
    Guard guard = new Guard(request, inputs);
    checkOutput(request, guard, inputs);
    Files.createDirectories(request.output());
    Journal journal = new Journal(request);
    List<InputFiles> unfinished = new ArrayList<>();
    Map<String, Path> claimed = new HashMap<>();
    int finished = 0;
    int failed = 0;
    for (InputFiles input : inputs) {
      try {
        List<Path> outputs = request.outputsOf(input);
        if (input.relative().getNameCount() > 1) {
          guard.checkSubfolder(outputs.get(0).getParent());
          Files.createDirectories(outputs.get(0).getParent());
        }
        for (Path output : outputs) {
          // Many file systems ignore case, and two links may lead to one place.
          Path rival =
              claimed.putIfAbsent(
                  Guard.placeOf(output).toString().toLowerCase(Locale.ROOT), input.path());
          if (rival != null) {
            throw new FilterException(
                "Its output is also that of " + rival + ". Rename one of them.");
          }
        }
        if (journal.isFinished(input, outputs)) {
          finished++;
        } else {
          unfinished.add(input);
        }
      } catch (IOException | FilterException e) {
        failed++;
        console.fail(input.path(), e);
      }
    }
    if (finished > 0) {
      console.say("Already finished: " + finished + " of " + inputs.size() + ".");
    }
    Batch batch =
        new Batch(request, guard, Optional.of(journal), console, StoreWriter.Writing.HERE);
    failed += batch.run(unfinished);
    if (failed > 0) {
      console.complain(failed + " of " + inputs.size() + " images failed.");
    }
    return failed == 0;
  }

  /** Refuses, before any work, what would go wrong for every image. */
  private static void checkOutput(Request request, Guard guard, List<InputFiles> inputs)
      throws IOException {
    Path folder = request.output();
    guard.checkFolder(folder);
    for (InputFiles input : inputs.stream().filter(each -> Names.isValid(each.path())).toList()) {
      Path output = request.outputsOf(input).get(0);
      if (!request.overwrite() && !request.resume() && Files.exists(output)) {
        throw new FilterException(
            output + " exists. Add --resume to skip what is finished, or --overwrite.");
      }
    }
    Dispatcher.expected(request.recipe().selfContained().given(Keys.DEVICE));
  }
}
