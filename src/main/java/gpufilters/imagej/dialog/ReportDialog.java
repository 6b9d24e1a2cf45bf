package gpufilters.imagej.dialog;

import ij.Prefs;
import ij.gui.GenericDialog;
import java.awt.Font;
import java.awt.Panel;
import java.awt.TextArea;
import java.awt.Toolkit;
import java.awt.datatransfer.StringSelection;
import java.util.Arrays;

/** Shows text that a user may want to paste elsewhere. */
public final class ReportDialog {
  private static final int MOST_ROWS = 30;
  private static final int MOST_COLUMNS = 120;

  private ReportDialog() {}

  public static void show(String label, String text) {
    show(label, text, null);
  }

  /** With a further button beside OK, unless that is null. Returns whether it was pressed. */
  public static boolean show(String label, String text, String further) {
    String wrapped = Lines.wrap(text, MOST_COLUMNS - 2);
    String[] lines = wrapped.split("\n", -1);
    int columns = Arrays.stream(lines).mapToInt(String::length).max().orElse(0);
    TextArea area =
        new TextArea(
            wrapped, Math.min(lines.length + 1, MOST_ROWS), Math.min(columns + 2, MOST_COLUMNS));
    area.setFont(new Font(Font.MONOSPACED, Font.PLAIN, (int) (12 * Prefs.getGuiScale())));
    area.setEditable(false);
    Panel panel = new Panel();
    panel.add(area);
    GenericDialog dialog = new GenericDialog(label.replace("...", ""));
    dialog.addPanel(panel);
    dialog.addButton(
        "Copy to Clipboard",
        event ->
            Toolkit.getDefaultToolkit()
                .getSystemClipboard()
                .setContents(new StringSelection(text), null));
    if (further != null) {
      dialog.enableYesNoCancel("  OK  ", further);
    }
    dialog.hideCancelButton();
    dialog.showDialog();
    return !dialog.wasOKed() && !dialog.wasCanceled();
  }
}
