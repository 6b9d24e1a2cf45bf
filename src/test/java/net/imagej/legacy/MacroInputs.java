package net.imagej.legacy;

import ij.IJ;
import ij.Macro;
import org.scijava.convert.ConvertService;
import org.scijava.module.Module;
import org.scijava.module.ModuleItem;
import org.scijava.module.process.AbstractPreprocessorPlugin;

/** While any macro runs, its options replace inputs of the same name, even resolved ones. */
public final class MacroInputs extends AbstractPreprocessorPlugin {
  @Override
  public void process(Module module) {
    String options = IJ.isMacro() ? Macro.getOptions() : null;
    for (ModuleItem<?> input : module.getInfo().inputs()) {
      String text = options == null ? null : Macro.getValue(options, input.getName(), null);
      if (text != null) {
        module.setInput(
            input.getName(),
            context().service(ConvertService.class).convert(text, input.getType()));
        module.resolveInput(input.getName());
      }
    }
  }
}
