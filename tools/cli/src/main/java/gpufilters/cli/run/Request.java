package gpufilters.cli.run;

import gpufilters.filters.Chain;
import gpufilters.filters.Convolve;
import gpufilters.filters.Recipe;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import java.nio.file.Path;
import java.util.List;

/**
 * What the user asked for.
 *
 * @param output as it was typed: it may be a folder for one image
 */
public record Request(
    Recipe recipe,
    List<Path> maskFiles,
    FileChoice selection,
    Path output,
    boolean overwrite,
    boolean resume,
    boolean compress) {

  /** Reads the mask files. */
  public static Request of(
      Options options,
      FileChoice selection,
      Path output,
      boolean overwrite,
      boolean resume,
      boolean compress) {
    List<Path> maskFiles =
        Chain.filters(options)
            .filter(step -> step.has(Convolve.MASK_FILE))
            .map(step -> Names.path(step.get(Convolve.MASK_FILE)))
            .toList();
    return new Request(
        new Recipe(options), maskFiles, selection, output, overwrite, resume, compress);
  }

  /** Whether the outputs go into a folder, which is made if need be and has a journal. */
  public boolean isBatch() {
    return !selection.isSingle()
        || (selection.sequence().isPresent()
            && (Format.named(output).isEmpty() || FileChoice.isFolder(output)));
  }

  /** One output or, where a set's planes can go into files of their old names, all of those. */
  List<Path> outputsOf(InputFiles input) {
    if (!namesFolder()) {
      return List.of(output);
    }
    Path first = input.outputIn(output);
    boolean keepsPlanes = selection.axes().isEmpty() && !recipe.selfContained().has(Keys.PROJECT);
    return keepsPlanes && input.isSetInOneFolder()
        ? input.files().stream().map(file -> first.resolveSibling(file.getFileName())).toList()
        : List.of(first);
  }

  /** Whether the outputs' names are chosen by us. */
  boolean namesFolder() {
    return isBatch() || FileChoice.isFolder(output);
  }

  /** All that decides what an output holds. Every device gives the same filter. */
  String summary() {
    return recipe.selfContained().without(Keys.DEVICE)
        + selection.flags()
        + (compress ? " --compress" : "");
  }
}
