package gpufilters.imagej.dialog;

import gpufilters.FilterException;
import gpufilters.device.Dispatcher;
import gpufilters.filters.Convolve;
import gpufilters.imagej.stack.SavedSettings;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.IJ;
import ij.ImagePlus;
import ij.Prefs;
import ij.gui.GUI;
import ij.gui.GenericDialog;
import ij.gui.MultiLineLabel;
import ij.gui.YesNoCancelDialog;
import java.awt.Checkbox;
import java.awt.Color;
import java.awt.Dimension;

/** Asks for a filter's options, with a live preview. */
public final class FilterDialog {
  private static final int STATUS_LENGTH = 44;
  private static final String QUESTION_TITLE = "Process Stack?";

  /** Longer options, as with a large mask, would bloat ImageJ's preferences file. */
  private static final int LONGEST_REMEMBERED = 50_000;

  private final FilterKind kind;
  private final ImagePlus image;
  private final GenericDialog dialog;
  private final Form form;
  private final Checkbox wantsPreview;
  private final MultiLineLabel status;
  private final Color normalColour;
  private final Preview preview;

  public FilterDialog(FilterKind kind, ImagePlus image) {
    this.kind = kind;
    this.image = image;
    SavedSettings.load();
    dialog = GUI.newNonBlockingDialog(kind.menuLabel().replace("...", ""), image);
    form = new Form(dialog, image, remembered());
    // ImageJ's own preview checkbox is left out for composite images.
    dialog.addCheckbox("Preview", false);
    wantsPreview = (Checkbox) dialog.getCheckboxes().lastElement();
    dialog.addMessage(" \n ");
    status = (MultiLineLabel) dialog.getMessage();
    normalColour = status.getForeground();
    dialog.addHelp(help());
    preview = new Preview(image, message -> showStatus(message, Color.RED));
  }

  /** Returns null on Cancel. */
  public Options ask() {
    try {
      dialog.addDialogListener((source, event) -> event == null || update());
      update();
      dialog.showDialog();
    } finally {
      preview.close();
    }
    if (dialog.wasCanceled()) {
      return null;
    }
    Options options = form.read();
    remember(options);
    return confirmed(options);
  }

  /** ImageJ's question before a change that cannot be undone. Returns null on Cancel. */
  private Options confirmed(Options options) {
    int planes = image.getStackSize();
    if (!options.has(Keys.IN_PLACE)
        || options.has(Keys.SLICE)
        || planes == 1
        || image.getStack().isVirtual()) {
      return options;
    }
    String question = "Process all " + planes + " images? There is\nno Undo if you select ";
    if (options.spansPlanes()) {
      return IJ.showMessageWithCancel(QUESTION_TITLE, question + "\"OK\".") ? options : null;
    }
    YesNoCancelDialog answer =
        new YesNoCancelDialog(IJ.getInstance(), QUESTION_TITLE, question + "\"Yes\".");
    if (answer.cancelPressed()) {
      return null;
    }
    return answer.yesPressed() ? options : options.with(Keys.SLICE, true);
  }

  /** Returns whether OK may be pressed. */
  private boolean update() {
    if (form.arrange()) {
      dialog.pack();
    }
    try {
      Options options = form.read();
      showStatus("Device: " + Dispatcher.names(options.given(Keys.DEVICE)), normalColour);
      if (wantsPreview.getState()) {
        preview.show(options);
      } else {
        preview.hide();
      }
      return true;
    } catch (FilterException e) {
      preview.hide();
      showStatus(e.getMessage(), Color.RED);
      return false;
    }
  }

  private void showStatus(String message, Color colour) {
    status.setForeground(colour);
    status.setText(Lines.wrap(message, STATUS_LENGTH));
    status.invalidate();
    // The dialog grows for a long message but never shrinks, or it would jump at each keystroke.
    Dimension needed = dialog.getPreferredSize();
    if (dialog.isShowing()
        && (needed.width > dialog.getWidth() || needed.height > dialog.getHeight())) {
      dialog.pack();
    }
  }

  private String preference() {
    return "gpufilters.dialog." + kind.shortName();
  }

  private Options remembered() {
    try {
      return Options.parse(kind, Prefs.get(preference(), ""));
    } catch (FilterException e) {
      // A first Convolve has no mask yet, and another version may have written the rest.
      return Options.of(kind);
    }
  }

  /** Names and places belong to one run. */
  private void remember(Options options) {
    String text = options.without(Keys.TITLE, Keys.SAVE_TO, Keys.DEVICE).toText();
    if (!options.has(Convolve.MASK_IMAGE) && text.length() <= LONGEST_REMEMBERED) {
      Prefs.set(preference(), text);
    }
  }

  private String help() {
    StringBuilder html =
        new StringBuilder(
            "<html><p>"
                + kind.help()
                + " The result is a new image, unless In place is ticked.</p>");
    html.append("<table><tr><th align=left>Field<th align=left>Macro key<th align=left>Meaning");
    for (Key<?> key : kind.keys()) {
      html.append("<tr><td>" + key.label() + "<td><tt>" + key.name() + "</tt><td>" + key.help());
    }
    return html.append("</table>").toString();
  }
}
