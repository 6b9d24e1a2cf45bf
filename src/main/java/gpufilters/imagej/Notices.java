package gpufilters.imagej;

import gpufilters.engine.Monitor;
import ij.IJ;

/**
 * Tells the user of something that is no error. Beside a visible ImageJ nothing goes to standard
 * error, at which Fiji's Console pops up. Without one, standard output may be the program's own.
 */
public final class Notices {
  /** Watches a job for the Java API, which only an interrupt of the caller cancels. */
  public static final Monitor LOGGED = Monitor.noticing(Notices::log);

  private static final String PREFIX = "GPU Filters: ";

  private Notices() {}

  public static void log(String message) {
    if (IJ.getInstance() == null) {
      System.err.println(PREFIX + message);
    } else {
      IJ.log(PREFIX + message);
    }
  }

  /** For macros that know nothing of us, and may save the Log as their result. */
  public static void besideLog(String message) {
    (IJ.getInstance() == null ? System.err : System.out).println(PREFIX + message);
    IJ.showStatus(PREFIX + message);
  }
}
