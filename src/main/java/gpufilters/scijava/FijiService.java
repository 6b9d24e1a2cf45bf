package gpufilters.scijava;

import gpufilters.filters.Filters;
import gpufilters.imagej.FijiHooks;
import java.util.Map;
import java.util.stream.Collectors;
import org.scijava.Priority;
import org.scijava.command.CommandInfo;
import org.scijava.event.EventHandler;
import org.scijava.module.ModuleInfo;
import org.scijava.module.ModuleService;
import org.scijava.plugin.Plugin;
import org.scijava.service.AbstractService;
import org.scijava.service.SciJavaService;
import org.scijava.service.Service;
import org.scijava.service.event.ServicesLoadedEvent;

/**
 * Runs our start-up code in Fiji, which starts no service but a SciJavaService and its like. Fiji
 * must patch ImageJ's classes before any of them loads. So this class names none in its signatures,
 * and waits until all services have started.
 */
@Plugin(type = Service.class, priority = Priority.VERY_LOW)
public final class FijiService extends AbstractService implements SciJavaService {
  private static final String LEGACY_SERVICE = "net.imagej.legacy.LegacyService";

  @EventHandler
  void onEvent(ServicesLoadedEvent event) {
    if (isPresent("ij.IJ") && !awaitsPatching()) {
      FijiHooks.install();
      removeTwins();
    }
  }

  /** A program may start a small context first, and Fiji's afterwards. */
  private boolean awaitsPatching() {
    return isPresent(LEGACY_SERVICE)
        && context().getServiceIndex().getAll().stream()
            .noneMatch(service -> service.getClass().getName().equals(LEGACY_SERVICE));
  }

  private static boolean isPresent(String className) {
    return FijiService.class.getResource("/" + className.replace('.', '/') + ".class") != null;
  }

  /** Fiji makes a module of each line of plugins.config, which the search bar would list too. */
  private void removeTwins() {
    ModuleService modules = context().getService(ModuleService.class);
    if (modules != null) {
      modules.removeModules(
          modules.getModules().stream().filter(FijiService::isTwin).collect(Collectors.toList()));
    }
  }

  private static boolean isTwin(ModuleInfo module) {
    if (!(module instanceof CommandInfo)) {
      return false;
    }
    Map<String, Object> presets = ((CommandInfo) module).getPresets();
    return FijiHooks.PLUG_IN.equals(presets.get("className"))
        && Filters.all().stream().anyMatch(kind -> kind.shortName().equals(presets.get("arg")));
  }
}
