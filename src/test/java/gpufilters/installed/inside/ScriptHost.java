package gpufilters.installed.inside;

import java.io.File;
import java.io.StringWriter;
import java.util.Arrays;
import javax.script.ScriptEngineManager;
import org.scijava.Context;
import org.scijava.module.ModuleService;
import org.scijava.script.AdaptedScriptLanguage;
import org.scijava.script.ScriptModule;
import org.scijava.script.ScriptService;

/** Runs a script as headless Fiji does. It calls no System.exit: the JVM must end by itself. */
public final class ScriptHost {
  private ScriptHost() {}

  /** The arguments are the script, then names and values of its inputs. */
  public static void main(String[] arguments) throws Exception {
    try (Context context = new Context()) {
      ScriptService scripts = context.service(ScriptService.class);
      File script = new File(arguments[0]);
      String extension = script.getName().substring(script.getName().lastIndexOf('.') + 1);
      // Fiji's own language plugins are not on Maven Central. They wrap these same engines.
      AdaptedScriptLanguage language =
          new AdaptedScriptLanguage(
              new ScriptEngineManager().getEngineByExtension(extension).getFactory());
      context.inject(language);
      scripts.getIndex().add(language, false);
      ScriptModule module = scripts.getScript(script).createModule();
      context.inject(module);
      // Without this, SciJava only logs what a script throws.
      StringWriter errors = new StringWriter();
      module.setErrorWriter(errors);
      Object[] inputs = Arrays.copyOfRange(arguments, 1, arguments.length);
      context.service(ModuleService.class).run(module, true, inputs).get();
      if (!errors.toString().isEmpty()) {
        throw new AssertionError(errors);
      }
    }
  }
}
