package gpufilters.device;

import gpufilters.installed.Command;
import java.nio.file.Path;

/** Starts a test's main method in a JVM of its own, as a user's would be: nothing is preloaded. */
public final class Jvm {
  private Jvm() {}

  public static Command running(Class<?> main, Path cache, String... jvmOptions) {
    return new Command(Path.of(System.getProperty("java.home"), "bin", "java"))
        .with((Object[]) jvmOptions)
        .with(
            "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), main.getName())
        .env("LD_PRELOAD", "")
        .env("GPU_FILTERS_CACHE", cache);
  }
}
