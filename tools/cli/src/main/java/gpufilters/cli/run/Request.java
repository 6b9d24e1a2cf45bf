package gpufilters.cli.run;

import gpufilters.options.Recipe;
import java.nio.file.Path;

/** What the user asked for. */
public record Request(Recipe recipe, Path input, Path output, boolean overwrite, boolean resume) {
  /** Null leaves the choice to the environment. */
  public String device() {
    return recipe.selfContained().device();
  }
}
