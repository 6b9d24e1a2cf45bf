package net.imagej.legacy;

import java.awt.GraphicsEnvironment;
import net.imagej.patcher.LegacyEnvironment;
import net.imagej.patcher.LegacyInjector;
import org.scijava.command.CommandService;
import org.scijava.plugin.Parameter;
import org.scijava.service.AbstractService;
import org.scijava.service.SciJavaService;

/** Patches and starts ImageJ midway through the services. That fails if an ij class has loaded. */
public final class LegacyService extends AbstractService implements SciJavaService {
  @Parameter private CommandService commands;

  private final ImageMap images = new ImageMap();

  public ImageMap getImageMap() {
    return images;
  }

  @Override
  public void initialize() {
    LegacyInjector.preinit();
    ClassLoader loader = getClass().getClassLoader();
    LegacyInjector.installHooks(loader, new Hooks(context()));
    try {
      LegacyEnvironment imageJ = new LegacyEnvironment(loader, GraphicsEnvironment.isHeadless());
      imageJ.disableInitializer();
      imageJ.noPluginClassLoader();
      imageJ.newImageJ1(true);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
    Running.mergeCommands(commands);
  }
}
