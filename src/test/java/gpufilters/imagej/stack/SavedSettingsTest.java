package gpufilters.imagej.stack;

import static gpufilters.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.device.Settings;
import ij.Prefs;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SavedSettingsTest {
  @AfterEach
  void restoreDefaults() {
    Prefs.set("gpufilters.device", (String) null);
    Prefs.set("gpufilters.memory_budget_mb", (String) null);
    Settings.setDevice(null);
    Settings.setMemoryBudget(0);
  }

  @Test
  void savedPreferencesComeIntoForce() {
    Prefs.set("gpufilters.device", "java");
    Prefs.set("gpufilters.memory_budget_mb", "3000");
    SavedSettings.apply();
    assertThat(Settings.device()).isEqualTo("java");
    assertThat(Settings.memoryBudget()).isEqualTo(3000L << 20);
  }

  @Test
  void aDamagedBudgetIsTheDefaultAndABadOneIsRefused() {
    Prefs.set("gpufilters.memory_budget_mb", "lots");
    assertThat(SavedSettings.budgetMb()).isZero();
    assertRefused(() -> SavedSettings.save("java", -1), "-1 MB");
    assertThat(SavedSettings.device()).isEqualTo("auto");
  }
}
