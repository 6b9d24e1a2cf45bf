package gpufilters.launcher;

import gpufilters.FilterException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;

/** The body of one of the programs behind bin/gpu-filters. */
interface Subcommand {
  void execute() throws IOException;

  /** Turns a failure into one line on standard error, and the exit code 1. */
  static void run(Subcommand program) {
    try {
      program.execute();
    } catch (FilterException e) {
      fail(e.getMessage());
    } catch (AccessDeniedException e) {
      fail("no permission for " + e.getFile());
    } catch (IOException | UncheckedIOException e) {
      fail(e.toString());
    }
  }

  static void fail(String message) {
    System.err.println("gpu-filters: " + message);
    System.exit(1);
  }
}
