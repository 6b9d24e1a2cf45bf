package gpufilters.installed.inside;

import java.io.File;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import javax.script.ScriptEngineManager;
import org.scijava.Context;
import org.scijava.module.ModuleService;
import org.scijava.script.AdaptedScriptLanguage;
import org.scijava.script.ScriptModule;
import org.scijava.script.ScriptService;
import org.scijava.service.SciJavaService;

/** Runs a script in SciJava without Fiji. It calls no System.exit: the JVM must end by itself. */
public final class ScriptHost {
  private ScriptHost() {}

  /** The arguments are the script, then names and values of its inputs. */
  public static void main(String[] arguments) throws Exception {
    Map<String, Object> inputs = new HashMap<>();
    for (int i = 1; i < arguments.length; i += 2) {
      inputs.put(arguments[i], arguments[i + 1]);
    }
    try (Context context = new Context(SciJavaService.class)) {
      run(context, new File(arguments[0]), inputs);
    }
  }

  public static void run(Context context, File script, Map<String, Object> inputs)
      throws Exception {
    ScriptService scripts = context.service(ScriptService.class);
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
    context.service(ModuleService.class).run(module, true, inputs).get();
    if (!errors.toString().isEmpty()) {
      throw new AssertionError(errors);
    }
  }
}
