package gpufilters.cli.run;

import gpufilters.filters.Chain;
import gpufilters.filters.Convolve;
import gpufilters.filters.Recipe;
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
    Path input,
    Path output,
    boolean overwrite,
    boolean resume) {

  /** Reads the mask files. */
  public static Request of(
      Options options, Path input, Path output, boolean overwrite, boolean resume) {
    List<Path> maskFiles =
        Chain.filters(options)
            .filter(step -> step.has(Convolve.MASK_FILE))
            .map(step -> Names.path(step.get(Convolve.MASK_FILE)))
            .toList();
    return new Request(new Recipe(options), maskFiles, input, output, overwrite, resume);
  }

  /** The output of one image of this request. */
  public Path outputOf(Path image) {
    return namesFolder() ? Folder.outputIn(output, image) : output;
  }

  /** Whether the outputs' names are chosen by us. */
  boolean namesFolder() {
    return Folder.isFolder(input) || Folder.isFolder(output);
  }
}
