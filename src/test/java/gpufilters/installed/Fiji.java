package gpufilters.installed;

import gpufilters.installed.inside.InFiji;
import gpufilters.installed.inside.MenuTour;
import java.nio.file.Path;

/**
 * Starts Fiji with the plugin, as its launcher would. That is the tests' stand-in, unless the
 * property gpufilters.test.fiji names a real Fiji's folder, of which only the jars are read.
 */
final class Fiji {
  private static final String MAIN = "net.imagej.Main";
  private static final Path SCRIPTS = Installation.TESTS.resolve("tour");

  /** The ways in which a user reaches a filter. */
  enum Way {
    MENU,
    MACRO,
    BATCH_MODE,
    HEADLESS,
    GROOVY,
    JYTHON,
    COMMAND_SERVICE
  }

  private final Installation installation;
  private final String display;

  Fiji(Installation installation, String display) {
    this.installation = installation;
    this.display = display;
  }

  /** The JVM's options, without a main class. */
  Command jvm(boolean visible) {
    String real = System.getProperty("gpufilters.test.fiji");
    Command jvm =
        installation
            .withFiji(real == null ? "" : Path.of(real, "jars", "*").toAbsolutePath())
            .with(
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-Dimagej.dir=" + installation.folder(),
                "-Djava.util.prefs.userRoot=" + installation.folder().resolve("home"),
                "-Dimagej.updater.disableAutocheck=true",
                "-Dpython.cachedir.skip=true");
    return visible ? jvm.env("DISPLAY", display) : jvm.with("-Djava.awt.headless=true");
  }

  /** Runs a main class once Fiji has started. */
  static Command inside(Command jvm, Class<?> main, Object... arguments) {
    return jvm.with(InFiji.class.getName(), main.getName()).with(arguments);
  }

  Command batch(Path macro, Object argument) {
    return jvm(false).with(MAIN, "--headless", "-batch", macro, argument);
  }

  /** The inputs are written as for Fiji's --run. */
  Command script(Path script, String inputs) {
    Command command = jvm(false).with(MAIN, "--headless", "--run", script);
    return inputs.isEmpty() ? command : command.with(inputs);
  }

  /** Puts each image of a folder through the four main filters. */
  Command tour(Way way, Path images, Path output) {
    Path macro = SCRIPTS.resolve("tour.ijm");
    String folders = images + "|" + output;
    String inputs = "input=\"" + images + "\",output=\"" + output + "\"";
    return switch (way) {
      case MENU -> inside(jvm(true), MenuTour.class, images, output);
      case MACRO -> jvm(true).with(MAIN, InFiji.ALONE, "-macro", macro, folders + "|quit");
      case BATCH_MODE ->
          jvm(true).with(MAIN, InFiji.ALONE, "-macro", macro, folders + "|batch|quit");
      case HEADLESS -> batch(macro, folders);
      case GROOVY -> script(SCRIPTS.resolve("run.groovy"), inputs);
      case JYTHON -> script(SCRIPTS.resolve("run.py"), inputs);
      case COMMAND_SERVICE -> script(SCRIPTS.resolve("tour.groovy"), inputs);
    };
  }
}
