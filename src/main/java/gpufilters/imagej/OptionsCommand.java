package gpufilters.imagej;

import gpufilters.FilterException;
import gpufilters.device.DeviceReport;
import gpufilters.device.Dispatcher;
import gpufilters.imagej.builtin.Acceleration;
import gpufilters.imagej.dialog.ReportDialog;
import gpufilters.imagej.stack.SavedSettings;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.syntax.OptionScanner;
import ij.gui.GenericDialog;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.TextField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** "GPU Filters Options...". A macro that omits the device or the budget leaves it as it is. */
final class OptionsCommand {
  private static final String LABEL = "GPU Filters Options...";

  private static final String HELP =
      "<html><body width=480><p><b>Device</b> is used by commands that name none. The environment variable GPU_FILTERS_DEVICE overrides it.</p>"
          + "<p><b>Memory budget</b> limits what the filters take on the device. Larger images are cut into tiles.</p>"
          + "<p><b>Accelerate</b> runs ImageJ's own filters, from Gaussian Blur and Median to Subtract Background, on that device wherever the pixels come out identical. Existing macros need no change.</p>"
          + "<p><b>Show Last Macro</b> lists what its filter steps ran on, and why any stayed with ImageJ.</p>";

  private String device = SavedSettings.device();
  private long budgetMb = SavedSettings.budgetMb();
  private boolean accelerates;

  private OptionsCommand() {}

  /** The options are null after a click. */
  static void run(String macroOptions) {
    Failures.report(
        LABEL,
        () -> {
          SavedSettings.load();
          OptionsCommand command = new OptionsCommand();
          if (macroOptions != null) {
            command.parse(macroOptions);
          } else if (!command.ask()) {
            return;
          }
          command.save();
          Recording.record(LABEL, command.toText(), false, macroOptions != null);
        });
  }

  private void parse(String options) {
    OptionScanner scanner = new OptionScanner(options, null);
    for (String key = scanner.nextKey(); key != null; key = scanner.nextKey()) {
      String value = scanner.value(key);
      switch (key.toLowerCase(Locale.ROOT)) {
        case "device":
          setDevice(Keys.DEVICE.read(value).trim());
          break;
        case "memory_budget":
          setBudget(value == null ? "" : value.trim());
          break;
        case "accelerate_builtins":
          accelerates = Key.toggle(key, "", "").read(value);
          break;
        default:
          throw new FilterException(
              "Unknown key \""
                  + key
                  + "\". The keys are: device, memory_budget, accelerate_builtins.");
      }
    }
  }

  /** Returns false on Cancel. */
  private boolean ask() {
    List<String> devices = new ArrayList<>(DeviceReport.choices());
    if (!devices.contains(device)) {
      devices.add(device);
    }
    GenericDialog dialog = new GenericDialog("GPU Filters Options");
    dialog.addChoice("Device", devices.toArray(new String[0]), device);
    dialog.addNumericField("Memory budget", (double) budgetMb, 0, 7, "MB (0 = automatic)");
    dialog.addCheckbox("Accelerate ImageJ's built-in filters", Acceleration.isOn());
    if (Acceleration.isOn()) {
      dialog.addMessage("Planes and volumes accelerated so far: " + Acceleration.count());
      dialog.addButton(
          "Show Last Macro",
          click -> ReportDialog.show("Last Macro's Filters", Acceleration.lastSteps()));
    }
    dialog.addHelp(HELP);
    dialog.showDialog();
    if (dialog.wasCanceled()) {
      return false;
    }
    setDevice(((Choice) dialog.getChoices().get(0)).getSelectedItem());
    setBudget(((TextField) dialog.getNumericFields().get(0)).getText().trim());
    accelerates = ((Checkbox) dialog.getCheckboxes().get(0)).getState();
    return true;
  }

  private void setDevice(String key) {
    // Refuses a device that is not there.
    Dispatcher.engines(key);
    device = key;
  }

  private void setBudget(String megabytes) {
    if (!megabytes.matches("[0-9]{1,9}")) {
      throw new FilterException(
          "memory_budget must be a whole number of megabytes, or 0 for automatic, not \""
              + megabytes
              + "\".");
    }
    budgetMb = Long.parseLong(megabytes);
  }

  private void save() {
    Acceleration.set(accelerates);
    SavedSettings.save(device, budgetMb);
  }

  private String toText() {
    return "device="
        + OptionScanner.enclose(device)
        + " memory_budget="
        + budgetMb
        + (accelerates ? " accelerate_builtins" : "");
  }
}
