package gpufilters.imagej.dialog;

import gpufilters.FilterException;
import gpufilters.device.Dispatcher;
import gpufilters.filters.Convolve;
import gpufilters.filters.Recipe;
import gpufilters.imagej.stack.PlaneFolder;
import gpufilters.imagej.stack.SavedSettings;
import gpufilters.options.FilterKind;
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
import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Asks for a filter's options, with a live preview. */
public final class FilterDialog {
  private static final int LINE_LENGTH = 44;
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
  private final int lineLength;
  private Dimension formSize;
  private int statusLines = 2;

  public FilterDialog(FilterKind kind, ImagePlus image) {
    this.kind = kind;
    this.image = image;
    SavedSettings.load();
    dialog = GUI.newNonBlockingDialog(kind.menuLabel().replace("...", ""), image);
    FieldPlan plan = new FieldPlan(FieldPlan.withFirstValues(remembered()), image, false);
    form = new Form(new Controls(dialog), plan);
    lineLength = plan.hasStepList() ? 2 * LINE_LENGTH : LINE_LENGTH;
    dialog.setInsets(0, 0, 4);
    dialog.addMessage(Lines.wrap(kind.help(), lineLength) + "\n");
    dialog.addPanel(form.panel());
    dialog.setInsets(0, 0, 0);
    // ImageJ's own preview checkbox is left out for composite images.
    dialog.addCheckbox("Preview", false);
    wantsPreview = (Checkbox) dialog.getCheckboxes().lastElement();
    dialog.setInsets(4, 0, 0);
    dialog.addMessage(" \n ");
    status = (MultiLineLabel) dialog.getMessage();
    normalColour = status.getForeground();
    dialog.addHelp(HelpPage.of(plan));
    preview = new Preview(image, message -> showStatus(message, Color.RED));
  }

  /** Returns null on Cancel. */
  public Options ask() {
    try {
      dialog.addDialogListener((source, event) -> event == null || update());
      dialog.getButtons()[0].setEnabled(update());
      dialog.showDialog();
    } finally {
      preview.close();
    }
    if (dialog.wasCanceled()) {
      return null;
    }
    Options options = form.read().check();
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
    form.arrange();
    fitForm();
    try {
      Options options = form.read().check();
      checkFolder(options);
      showStatus("Device: " + Dispatcher.expected(options.given(Keys.DEVICE)), normalColour);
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

  /** After OK, a refusal would cost the user all that the dialog does not remember. */
  private static void checkFolder(Options options) {
    if (options.has(Keys.SAVE_TO)) {
      Path folder = Recipe.path(options, Keys.SAVE_TO);
      try {
        PlaneFolder.checkUnused(folder);
      } catch (IOException e) {
        throw new FilterException("Cannot read " + folder + " (" + e + "). Choose another.", e);
      }
    }
  }

  private void fitForm() {
    if (!dialog.isDisplayable()) {
      // Components have no size until then.
      dialog.pack();
    }
    Dimension needed = form.panel().getPreferredSize();
    if (dialog.isShowing() && !needed.equals(formSize)) {
      pack();
    }
    formSize = needed;
    dialog.validate();
  }

  /** A dialog that grows must not push its buttons off the screen. */
  private void pack() {
    dialog.pack();
    Rectangle screen = GUI.getMaxWindowBounds(dialog);
    int x = Math.min(dialog.getX(), screen.x + screen.width - dialog.getWidth());
    int y = Math.min(dialog.getY(), screen.y + screen.height - dialog.getHeight());
    if (x < dialog.getX() || y < dialog.getY()) {
      dialog.setLocation(Math.max(x, screen.x), Math.max(y, screen.y));
    }
  }

  private void showStatus(String message, Color colour) {
    status.setForeground(colour);
    // The dialog grows for a long message but never shrinks, or it would jump at each keystroke.
    List<String> lines =
        new ArrayList<>(Arrays.asList(Lines.wrap(message, lineLength).split("\n", -1)));
    statusLines = Math.max(statusLines, lines.size());
    lines.addAll(Collections.nCopies(statusLines - lines.size(), " "));
    status.setText(String.join("\n", lines));
    status.invalidate();
    Dimension needed = dialog.getPreferredSize();
    if (dialog.isShowing()
        && (needed.width > dialog.getWidth() || needed.height > dialog.getHeight())) {
      pack();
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
}
