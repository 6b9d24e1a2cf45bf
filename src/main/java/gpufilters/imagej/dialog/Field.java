package gpufilters.imagej.dialog;

import gpufilters.FilterException;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.IJ;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.Label;
import java.awt.Panel;
import java.awt.TextComponent;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One key's row in a dialog. Its value stays text, which the key itself checks. Until a value is
 * given, the row shows the one in force, and the key stays out of the options.
 */
final class Field {
  private static final int NUMBER_COLUMNS = 6;
  private static final int TEXT_COLUMNS = 16;
  private static final int STEP_ROWS = 4;
  private static final int STEP_COLUMNS = 30;

  private final Key<?> key;
  private final boolean isNeeded;
  private final Label label = new Label();
  private final Label unit = new Label();
  private final Component input;
  private final Component row;
  private String usual = "";
  private String seen;
  private boolean isGiven;

  /** With choices, it is a drop-down list. A needed value is never left out once it is typed. */
  Field(Controls controls, Key<?> key, List<String> choices, boolean isNeeded) {
    this.key = key;
    this.isNeeded = isNeeded;
    input = choices.isEmpty() ? typed(controls, key.kind()) : controls.choice(choices);
    if (key == Keys.SAVE_TO) {
      row = Panels.row(input, controls.button("Browse...", this::browse));
    } else {
      row = key.is(Key.Trait.LENGTH) ? Panels.row(input, unit) : input;
    }
    seen = shown();
  }

  private static Component typed(Controls controls, Key.Kind kind) {
    switch (kind) {
      case SWITCH:
        return controls.checkbox("");
      case NUMBER:
        return controls.line(NUMBER_COLUMNS);
      case STEPS:
        return controls.area(STEP_ROWS, STEP_COLUMNS);
      default:
        return controls.line(TEXT_COLUMNS);
    }
  }

  void addTo(Panel grid) {
    if (input instanceof Checkbox) {
      Panels.addRow(grid, row);
    } else {
      Panels.addRow(grid, label, row);
    }
  }

  Key<?> key() {
    return key;
  }

  /** The options with this field's value, if it is visible and has one. */
  Options addTo(Options options) {
    noteEdit();
    if (!row.isVisible() || !isGiven) {
      return options;
    }
    if (seen.isEmpty() && isNeeded) {
      throw new FilterException(label.getText() + " is empty.");
    }
    return seen.isEmpty() ? options : options.withText(key, seen);
  }

  /** Takes the key's value, or its absence, from these options. */
  void load(Options options) {
    isGiven = options.has(key);
    show(isGiven ? options.text(key) : usual);
  }

  /** Sets the value that is in force while none is given. */
  void follow(String newUsual) {
    noteEdit();
    if (!isGiven && !newUsual.equals(shown())) {
      show(newUsual);
    }
    usual = newUsual;
  }

  boolean isGiven() {
    noteEdit();
    return isGiven;
  }

  String shown() {
    if (input instanceof Checkbox) {
      return String.valueOf(((Checkbox) input).getState());
    }
    return input instanceof Choice
        ? ((Choice) input).getSelectedItem()
        : ((TextComponent) input).getText().trim();
  }

  /** As if the user had done it. */
  void tick() {
    ((Checkbox) input).setState(true);
  }

  void setVisible(boolean visible) {
    label.setVisible(visible);
    row.setVisible(visible);
  }

  void setWords(String name, String unitName) {
    label.setText(name);
    unit.setText(unitName);
    if (input instanceof Checkbox) {
      ((Checkbox) input).setLabel(name);
    }
  }

  private void noteEdit() {
    String now = shown();
    if (!now.equals(seen)) {
      boolean meansNone = key.kind() == Key.Kind.CHOICE && !key.choices().contains(now);
      isGiven = isNeeded || !(meansNone || now.equals(usual));
      seen = now;
    }
  }

  private void show(String text) {
    if (input instanceof Checkbox) {
      ((Checkbox) input).setState(Boolean.parseBoolean(text));
    } else if (input instanceof Choice) {
      select((Choice) input, text);
    } else {
      ((TextComponent) input).setText(text);
    }
    seen = shown();
  }

  /** A value that is not on offer must show all the same, or another would take its place. */
  private static void select(Choice choice, String item) {
    if (IntStream.range(0, choice.getItemCount())
        .mapToObj(choice::getItem)
        .noneMatch(item::equals)) {
      choice.add(item);
    }
    choice.select(item);
  }

  private void browse() {
    String folder = IJ.getDir("Choose an Empty Folder");
    if (folder != null) {
      ((TextComponent) input).setText(folder);
    }
  }
}
