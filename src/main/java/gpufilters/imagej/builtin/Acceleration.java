package gpufilters.imagej.builtin;

import ij.Executer;
import ij.Menus;
import ij.Prefs;
import ij.plugin.Filters3D;
import ij.plugin.GaussianBlur3D;
import ij.plugin.Thresholder;
import ij.plugin.filter.BackgroundSubtracter;
import ij.plugin.filter.Convolver;
import ij.plugin.filter.Filters;
import ij.plugin.filter.GaussianBlur;
import ij.plugin.filter.RankFilters;
import ij.plugin.filter.UnsharpMask;
import java.awt.GraphicsEnvironment;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The switch accelerate_builtins: it points ImageJ's own filter commands at subclasses of their
 * classes. Refresh Menus rebuilds ImageJ's table of commands and loads this class anew, so the
 * state lives in ImageJ's preferences, and a listener brings the table into line before each
 * command.
 */
public final class Acceleration {
  private static final String PREFERENCE = "gpufilters.accelerate_builtins";
  private static final AtomicBoolean LISTENING = new AtomicBoolean();
  private static volatile boolean inFiji;

  private Acceleration() {}

  public static boolean isOn() {
    return Prefs.get(PREFERENCE, false);
  }

  /** Takes effect at once. The caller saves ImageJ's preferences. */
  public static void set(boolean on) {
    if (!inFiji && !GraphicsEnvironment.isHeadless()) {
      StartupMacro.ofThisImageJ().setOurLine(on);
    }
    Prefs.set(PREFERENCE, on);
    restore();
    route();
  }

  /** Applies the saved switch from now on. Users' start-up macros call this by name. */
  public static void restore() {
    if (!LISTENING.getAndSet(true)) {
      Executer.addCommandListener(
          label -> {
            route();
            return label;
          });
    }
  }

  /** As {@link #restore}, for a host that calls us at each start and needs no start-up macro. */
  public static void restoreInFiji() {
    inFiji = true;
    restore();
  }

  /** How many planes and volumes of ImageJ's commands our engines have filtered. For macros too. */
  public static String count() {
    return Long.toString(Outcomes.timesTaken());
  }

  /** What the last macro's filter steps ran on, and why any stayed with ImageJ. */
  public static String lastSteps() {
    String lines = Outcomes.text();
    return lines.isEmpty() ? "No built-in filter has run since acceleration was turned on." : lines;
  }

  private static void route() {
    route("Gaussian Blur...", GaussianBlur.class, FastGaussianBlur.class, "");
    route("Unsharp Mask...", UnsharpMask.class, FastUnsharpMask.class, "");
    route("Convolve...", Convolver.class, FastConvolver.class, "");
    route("Gaussian Blur 3D...", GaussianBlur3D.class, FastGaussianBlur3D.class, "");
    route("Subtract Background...", BackgroundSubtracter.class, FastBackgroundSubtracter.class, "");
    route("Smooth", Filters.class, Fast3x3.class, "smooth");
    route("Sharpen", Filters.class, Fast3x3.class, "sharpen");
    route("Find Edges", Filters.class, Fast3x3.class, "edge");
    route("Convert to Mask", Thresholder.class, FastThresholder.class, "mask");
    route("Make Binary", Thresholder.class, FastThresholder.class, "");
    routeRank("Mean", "mean", "mean");
    routeRank("Median", "median", "median");
    routeRank("Minimum", "min", "min");
    routeRank("Maximum", "max", "max");
    routeRank("Variance", "variance", "var");
    route("Top Hat...", RankFilters.class, FastRankFilters.class, "tophat");
    route("Remove Outliers...", RankFilters.class, FastRankFilters.class, "outliers");
    route("Remove NaNs...", RankFilters.class, FastRankFilters.class, "nan");
    route("Despeckle", RankFilters.class, FastRankFilters.class, "despeckle");
  }

  private static void routeRank(String name, String argument, String argument3D) {
    route(name + "...", RankFilters.class, FastRankFilters.class, argument);
    route(name + " 3D...", Filters3D.class, FastFilters3D.class, argument3D);
  }

  /** A label that another plugin has taken over is left alone. */
  private static void route(String label, Class<?> builtIn, Class<?> fast, String argument) {
    @SuppressWarnings("unchecked")
    Map<String, String> commands = Menus.getCommands();
    if (commands != null) {
      boolean on = isOn();
      String quoted = argument.isEmpty() ? "" : "(\"" + argument + "\")";
      commands.replace(
          label,
          (on ? builtIn : fast).getName() + quoted,
          (on ? fast : builtIn).getName() + quoted);
    }
  }
}
