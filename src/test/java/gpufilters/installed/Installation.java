package gpufilters.installed;

import gpufilters.about.Version;
import gpufilters.installed.inside.Scenarios;
import gpufilters.installed.inside.ScriptHost;
import ij.IJ;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An ImageJ folder that holds only target/dist, with a home folder of its own. */
final class Installation {
  static final Path TARGET = Path.of("target").toAbsolutePath();
  static final Path IJ = TARGET.resolve("imagej-jars/ij.jar");
  static final Path INSTALLER = TARGET.resolve("install-gpu-filters-" + Version.NUMBER + ".jar");
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
  static final Path TESTS = TARGET.resolve("test-classes");

  private final Path folder;

  /** A test's JVM lives too briefly to repay the optimising compiler, which doubles its work. */
  private int compilers = 1;

  /** Over jars that are already there, if the folder has any. */
  Installation(Path folder) throws IOException {
    this.folder = folder;
    Files.createDirectories(folder.resolve("home"));
    if (!Files.exists(folder.resolve("plugins"))) {
      Path dist = TARGET.resolve("dist");
      try (Stream<Path> files = Files.walk(dist)) {
        for (Path file : files.skip(1).toList()) {
          Files.copy(file, folder.resolve(dist.relativize(file)));
        }
      }
    }
  }

  /** Gives its JVMs all of Java's compilers, as a user's have. */
  Installation forTiming() {
    compilers = 4;
    return this;
  }

  Path folder() {
    return folder;
  }

  /** A JVM whose class path has ImageJ but not the plugin, which ImageJ must find for itself. */
  Command plainImageJ(Object java, String display, Object... classPath) {
    return jvm(java, IJ, join(classPath)).env("DISPLAY", display);
  }

  /** Runs a class of JUnit tests inside such an ImageJ. */
  Command scenarios(String display, Class<?> tests) {
    return scenarios(System.getProperty("gpufilters.test.ij", IJ.toString()), display, tests);
  }

  /** The same, with this class path for ImageJ itself. */
  Command scenarios(Object imageJ, String display, Class<?> tests) {
    Path languages = TARGET.resolve("script-languages");
    return jvm(
            JAVA,
            imageJ,
            TESTS,
            junit(),
            languages.resolve("groovy.jar"),
            languages.resolve("groovy-jsr223.jar"))
        .env("DISPLAY", display)
        .with(Scenarios.class.getName(), tests.getName());
  }

  /** A JVM with the plugin, SciJava, ImgLib2 and these jars on its class path. */
  Command withSciJava(Object... classPath) {
    return jvm(
        JAVA, IJ, ourJars(), jarsNamed("scijava-common", "parsington", "imglib2"), join(classPath));
  }

  /** A JVM with these jars first, then all that the stand-in for Fiji needs. */
  Command withFiji(Object firstJars) {
    return jvm(
        JAVA,
        ourJars(),
        firstJars,
        TESTS,
        TARGET.resolve("imagej-jars/*"),
        TARGET.resolve("script-languages/*"),
        junit(),
        jarsNamed("scijava-common", "parsington", "imglib2"));
  }

  /** Runs a SciJava script with no display. The inputs are names and values in turn. */
  Command script(Path script, Object... inputs) {
    String jars = script.toString().endsWith(".py") ? "jython-standalone.jar" : "groovy.jar";
    Path languages = TARGET.resolve("script-languages");
    return withSciJava(
            TESTS, junit(), languages.resolve(jars), languages.resolve("groovy-jsr223.jar"))
        .with(
            "-Djava.awt.headless=true",
            "-Dpython.cachedir.skip=true",
            ScriptHost.class.getName(),
            script)
        .with(inputs);
  }

  /** Runs a macro as bin/gpu-filters does, but on this installation. */
  Command macro(Path macro, Object argument) {
    return patched(jvm(JAVA, TARGET.resolve("imagej-jars/*"), ourJars()))
        .with("gpufilters.launcher.HeadlessMacro", macro, argument);
  }

  private static Command patched(Command jvm) {
    return jvm.with(
        "-Djava.awt.headless=true",
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-javaagent:" + TARGET.resolve("imagej-jars/ij1-patcher.jar") + "=init");
  }

  private Command jvm(Object java, Object... classPath) {
    return new Command(
            java,
            "-XX:TieredStopAtLevel=" + compilers,
            "-Duser.home=" + folder.resolve("home"),
            "-Dplugins.dir=" + folder,
            // Where GTK is installed, its file dialog stays on the screen if it is closed early.
            "-Dsun.awt.disableGtkFileDialogs=true",
            "-cp",
            join(classPath))
        .in(folder);
  }

  private String ourJars() {
    return join(folder.resolve("plugins/*"), folder.resolve("jars/*"));
  }

  private static String junit() {
    return jarsNamed("junit-", "opentest4j", "assertj", "byte-buddy", "apiguardian");
  }

  private static String jarsNamed(String... prefixes) {
    return join(
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> Arrays.stream(prefixes).anyMatch(new File(jar).getName()::startsWith))
            .map(jar -> Path.of(jar).toAbsolutePath())
            .toArray());
  }

  private static String join(Object... entries) {
    return Arrays.stream(entries)
        .map(String::valueOf)
        .filter(entry -> !entry.isEmpty())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
