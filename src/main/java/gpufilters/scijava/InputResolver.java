package gpufilters.scijava;

import org.scijava.Priority;
import org.scijava.module.Module;
import org.scijava.module.ModuleItem;
import org.scijava.module.process.AbstractPreprocessorPlugin;
import org.scijava.module.process.PreprocessorPlugin;
import org.scijava.plugin.Plugin;

/**
 * Settles our commands' inputs before any other preprocessor sees them. SciJava would fill an
 * omitted input with a remembered value, or ask for it in a dialog of its own. Fiji overwrites even
 * a resolved one, with the options of the macro that started the calling script.
 */
@Plugin(type = PreprocessorPlugin.class, priority = 3 * Priority.VERY_HIGH)
public final class InputResolver extends AbstractPreprocessorPlugin {
  @Override
  public void process(Module module) {
    if (module.getDelegateObject() instanceof FilterCommand) {
      ((FilterCommand) module.getDelegateObject()).settleInputs();
      for (ModuleItem<?> input : module.getInfo().inputs()) {
        module.resolveInput(input.getName());
      }
    }
  }
}
