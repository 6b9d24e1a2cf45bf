package gpufilters.cli.run;

import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.options.Recipe;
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
        options.steps().stream()
            .filter(step -> step.has(Keys.MASK_FILE))
            .map(step -> Names.path(step.text(Keys.MASK_FILE.key())))
            .toList();
    return new Request(Recipe.of(options), maskFiles, input, output, overwrite, resume);
  }

  /** Null leaves the choice to the environment. */
  public String device() {
    return recipe.selfContained().device();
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
