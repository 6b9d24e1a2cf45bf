package gpufilters.imagej.dialog;

import gpufilters.filters.Convolve;
import gpufilters.options.Key;
import gpufilters.options.Options;
import gpufilters.syntax.MaskFiles;
import gpufilters.syntax.MaskParser;
import gpufilters.syntax.MaskText;
import ij.WindowManager;
import java.awt.Choice;
import java.awt.Label;
import java.awt.Panel;
import java.awt.TextArea;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The mask of Convolve: typed, opened from a file, a preset or an open image. */
final class MaskEditor {
  private static final int ROWS = 6;
  private static final int COLUMNS = 36;

  private final Options initial;
  private final TextArea text;
  private final Choice source;
  private final Panel panel;

  /** The hook runs after a preset is chosen. */
  MaskEditor(Controls controls, Options initial, Runnable onPreset) {
    this.initial = initial;
    text = controls.area(ROWS, COLUMNS);
    text.setText(initial.has(Convolve.MASK) ? MaskText.lines(initial.get(Convolve.MASK)) : "");
    List<String> sources = new ArrayList<>();
    sources.add("The numbers above");
    if (named() != null) {
      sources.add(Lines.shorten(initial.text(named()), COLUMNS));
    }
    sources.addAll(Arrays.asList(WindowManager.getImageTitles()));
    source = controls.choice(sources);
    source.addItemListener(event -> text.setEnabled(source.getSelectedIndex() == 0));
    source.select(named() == null ? 0 : 1);
    text.setEnabled(named() == null);

    MaskPreset[] presets = MaskPreset.values();
    Choice presetMenu =
        controls.menu(
            "Presets...",
            Arrays.stream(presets).map(preset -> preset.label).collect(Collectors.toList()),
            chosen -> {
              onPreset.run();
              setText(presets[chosen].text);
            });
    panel =
        Panels.column(
            text,
            Panels.row(
                presetMenu,
                controls.button("Open...", this::open),
                controls.button("Save...", this::save)),
            Panels.row(new Label("Mask"), source));
  }

  Panel panel() {
    return panel;
  }

  Options addTo(Options options) {
    int chosen = source.getSelectedIndex();
    if (chosen == 0) {
      return options.withText(Convolve.MASK, text.getText());
    }
    return chosen == 1 && named() != null
        ? options.with(named(), initial.get(named()))
        : options.withText(Convolve.MASK_IMAGE, source.getSelectedItem());
  }

  /** The key by which the step of a chain names its mask, or null. */
  private Key<String> named() {
    if (initial.has(Convolve.MASK_FILE)) {
      return Convolve.MASK_FILE;
    }
    return initial.has(Convolve.MASK_IMAGE) ? Convolve.MASK_IMAGE : null;
  }

  private void open() {
    TextFiles.choose("Open Mask").ifPresent(file -> setText(MaskText.lines(MaskFiles.read(file))));
  }

  private void save() {
    TextFiles.save("Save Mask", "mask.txt", MaskText.lines(MaskParser.parse(text.getText())));
  }

  private void setText(String mask) {
    source.select(0);
    text.setEnabled(true);
    text.setText(mask);
  }
}
