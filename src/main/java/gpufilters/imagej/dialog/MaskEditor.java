package gpufilters.imagej.dialog;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpufilters.FilterException;
import gpufilters.filters.Convolve;
import gpufilters.options.Options;
import gpufilters.syntax.MaskFiles;
import gpufilters.syntax.MaskParser;
import gpufilters.syntax.MaskText;
import ij.IJ;
import ij.WindowManager;
import ij.gui.GenericDialog;
import ij.io.OpenDialog;
import ij.io.SaveDialog;
import java.awt.Button;
import java.awt.Choice;
import java.awt.FlowLayout;
import java.awt.Label;
import java.awt.Panel;
import java.awt.TextArea;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** The Convolve dialog's mask: typed, opened from a file, a preset or an open image. */
final class MaskEditor {
  private final TextArea text;
  private final Choice source = new Choice();
  private final Choice presets = new Choice();

  /** The hook runs after a preset is chosen. */
  MaskEditor(GenericDialog dialog, String mask, Runnable onPreset) {
    dialog.addTextAreas(mask, null, 8, 36);
    text = dialog.getTextArea1();

    presets.add("Presets...");
    for (MaskPreset preset : MaskPreset.values()) {
      presets.add(preset.label);
    }
    presets.addItemListener(event -> usePreset(onPreset));
    Panel buttons = new Panel(new FlowLayout(FlowLayout.LEFT, 4, 0));
    buttons.add(presets);
    buttons.add(button("Open...", this::open));
    buttons.add(button("Save...", this::save));
    dialog.addPanel(buttons);

    source.add("The numbers above");
    for (String title : WindowManager.getImageTitles()) {
      source.add(title);
    }
    source.addItemListener(event -> text.setEnabled(source.getSelectedIndex() == 0));
    source.addItemListener(dialog);
    Panel from = new Panel(new FlowLayout(FlowLayout.LEFT, 4, 0));
    from.add(new Label("Mask"));
    from.add(source);
    dialog.addPanel(from);
  }

  Options addTo(Options options) {
    return source.getSelectedIndex() == 0
        ? options.withText(Convolve.MASK, text.getText())
        : options.withText(Convolve.MASK_IMAGE, source.getSelectedItem());
  }

  private void usePreset(Runnable onPreset) {
    int chosen = presets.getSelectedIndex() - 1;
    presets.select(0);
    if (chosen >= 0) {
      onPreset.run();
      setText(MaskPreset.values()[chosen].text);
    }
  }

  private void open() {
    String path = new OpenDialog("Open Mask").getPath();
    if (path != null) {
      setText(MaskText.lines(MaskFiles.read(Paths.get(path))));
    }
  }

  private void save() {
    String lines = MaskText.lines(MaskParser.parse(text.getText()));
    // Given an extension, ImageJ adds it after the system has asked about replacing a file.
    SaveDialog dialog = new SaveDialog("Save Mask", "mask.txt", null);
    if (dialog.getFileName() != null) {
      Path file = Paths.get(dialog.getDirectory(), dialog.getFileName());
      try {
        Files.write(file, (lines.trim() + "\n").getBytes(UTF_8));
      } catch (IOException e) {
        throw new FilterException(
            "Cannot write " + file + " (" + e + "). Choose another folder.", e);
      }
    }
  }

  private void setText(String mask) {
    source.select(0);
    text.setEnabled(true);
    text.setText(mask);
  }

  private static Button button(String label, Runnable action) {
    Button button = new Button(label);
    button.addActionListener(
        event -> {
          try {
            action.run();
          } catch (FilterException e) {
            IJ.showMessage("Mask", Lines.wrap(e.getMessage(), Lines.MESSAGE_LENGTH));
          }
        });
    return button;
  }
}
