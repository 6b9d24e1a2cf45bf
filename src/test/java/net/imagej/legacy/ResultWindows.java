package net.imagej.legacy;

import ij.IJ;
import ij.ImagePlus;
import org.scijava.module.Module;
import org.scijava.module.process.AbstractPostprocessorPlugin;

/** Shows a command's images if there is a display. Without one they go nowhere. */
public final class ResultWindows extends AbstractPostprocessorPlugin {
  @Override
  public void process(Module module) {
    module
        .getOutputs()
        .forEach(
            (name, output) -> {
              if (output instanceof ImagePlus image && IJ.getInstance() != null) {
                image.show();
              }
              module.resolveOutput(name);
            });
  }
}
