package gpufilters.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Starts this program again, to do one part of a run in a JVM that is set up for it. */
final class PartJvm {
  private static final long SPARE_MEGABYTES = 512;

  private final List<String> arguments;

  /** The arguments are those that this program was given. */
  PartJvm(List<String> arguments) {
    this.arguments = arguments;
  }

  /** A size for -Xmx. */
  static String heapFor(long bytes) {
    return ((bytes >> 20) + SPARE_MEGABYTES) + "m";
  }

  /** Returns the exit status. Flags given to this JVM are passed on, and win. */
  int run(Part part, List<String> flags, Map<String, String> environment)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Djava.awt.headless=true");
    command.addAll(flags);
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Bench.class.getName()));
    command.add("--part=" + part);
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    // PoCL replaces the JVM's signal handlers, which kills the JVM unless this library chains them.
    Path chaining = Path.of(System.getProperty("java.home"), "lib", "libjsig.so");
    if (Files.exists(chaining)) {
      builder
          .environment()
          .merge("LD_PRELOAD", chaining.toString(), (old, jsig) -> old + ":" + jsig);
    }
    return await(builder, part.minutesAllowed);
  }

  /** Shows a process's output. It is killed if it hangs, or if we are. */
  static int await(ProcessBuilder builder, int minutes) throws IOException, InterruptedException {
    Process process = builder.redirectErrorStream(true).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    CompletableFuture.delayedExecutor(minutes, TimeUnit.MINUTES).execute(process::destroyForcibly);
    process.getInputStream().transferTo(System.out);
    return process.waitFor();
  }
}
