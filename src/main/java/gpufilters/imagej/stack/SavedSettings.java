package gpufilters.imagej.stack;

import gpufilters.FilterException;
import gpufilters.device.Settings;
import ij.Menus;
import ij.Prefs;

/** Keeps the device and the memory budget in ImageJ's preferences. */
public final class SavedSettings {
  private static final String DEVICE = "gpufilters.device";
  private static final String BUDGET = "gpufilters.memory_budget_mb";
  private static final long LARGEST_BUDGET_MB = Integer.MAX_VALUE;

  private static volatile boolean loaded;

  private SavedSettings() {}

  /** Puts what was saved, if anything, into force. Only the first call does anything. */
  public static void load() {
    if (loaded) {
      return;
    }
    synchronized (SavedSettings.class) {
      if (!loaded && Prefs.get(DEVICE, null) != null) {
        apply();
      }
      loaded = true;
    }
  }

  /** Puts the settings into force and saves them. A budget of 0 is the default one. */
  public static void save(String device, long budgetMb) {
    if (budgetMb < 0 || budgetMb > LARGEST_BUDGET_MB) {
      throw new FilterException(
          "The memory budget cannot be " + budgetMb + " MB. Give a size, or 0 for the default.");
    }
    Prefs.set(DEVICE, device);
    Prefs.set(BUDGET, Long.toString(budgetMb));
    apply();
    // Where ImageJ never started it never read its preferences, and saving would wipe them.
    if (Menus.getCommands() != null) {
      Prefs.savePreferences();
    }
  }

  static void apply() {
    Settings.setDevice(device());
    Settings.setMemoryBudget(budgetMb() << 20);
  }

  public static String device() {
    return Prefs.get(DEVICE, "auto");
  }

  /** 0 for the default, which a damaged preferences file gives too. */
  public static long budgetMb() {
    double saved = Prefs.get(BUDGET, 0.0);
    return saved > 0 && saved <= LARGEST_BUDGET_MB ? (long) saved : 0;
  }
}
