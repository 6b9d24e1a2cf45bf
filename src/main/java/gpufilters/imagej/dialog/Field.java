package gpufilters.imagej.dialog;

import gpufilters.options.Key;
import ij.gui.GenericDialog;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.Label;
import java.awt.TextComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** One key's row in a dialog. Its value stays text, which the key itself checks. */
final class Field {
  /** The choice that leaves a key out, where its default depends on the image or another key. */
  static final String DEFAULT = "(default)";

  static final String NONE = "(none)";

  private final Key<?> key;
  private final List<Component> components;
  private final Supplier<String> value;
  private Label unit;

  /** Adds the row. With choices, it is a drop-down list whatever the key's kind. */
  Field(GenericDialog dialog, Key<?> key, String initial, List<String> choices) {
    this.key = key;
    int first = dialog.getComponentCount();
    value = choices.isEmpty() ? addTyped(dialog, initial) : addChoice(dialog, initial, choices);
    components =
        new ArrayList<>(
            Arrays.asList(dialog.getComponents()).subList(first, dialog.getComponentCount()));
  }

  private Supplier<String> addChoice(GenericDialog dialog, String initial, List<String> choices) {
    dialog.addChoice(key.label(), choices.toArray(new String[0]), initial);
    Choice choice = (Choice) dialog.getChoices().lastElement();
    return () ->
        Arrays.asList(DEFAULT, NONE).contains(choice.getSelectedItem())
            ? ""
            : choice.getSelectedItem();
  }

  private Supplier<String> addTyped(GenericDialog dialog, String initial) {
    TextComponent text;
    switch (key.kind()) {
      case SWITCH:
        dialog.addCheckbox(key.label(), Boolean.parseBoolean(initial));
        Checkbox box = (Checkbox) dialog.getCheckboxes().lastElement();
        return () -> box.getState() ? "true" : "";
      case NUMBER:
        dialog.addNumericField(key.label(), 0, 0, 6, key.is(Key.Trait.LENGTH) ? "pixels" : null);
        text = (TextComponent) dialog.getNumericFields().lastElement();
        text.setText(initial);
        unit = key.is(Key.Trait.LENGTH) ? (Label) text.getParent().getComponent(1) : null;
        break;
      case STEPS:
        dialog.addMessage("Filters and their keys, one to a line:");
        dialog.addTextAreas(initial, null, 6, 44);
        text = dialog.getTextArea1();
        break;
      default:
        dialog.addStringField(key.label(), initial, 20);
        text = (TextComponent) dialog.getStringFields().lastElement();
    }
    return () -> text.getText().trim();
  }

  Key<?> key() {
    return key;
  }

  /** Empty for a blank field, a box that is not ticked, {@link #DEFAULT} and {@link #NONE}. */
  String text() {
    return value.get();
  }

  void tick() {
    ((Checkbox) components.get(0)).setState(true);
  }

  /** Returns whether that changed anything. */
  boolean setVisible(boolean visible) {
    boolean changes = isVisible() != visible;
    components.forEach(component -> component.setVisible(visible));
    return changes;
  }

  boolean isVisible() {
    return components.get(0).isVisible();
  }

  /** Returns whether that changed anything. */
  boolean setUnit(String name) {
    boolean changes = unit != null && !unit.getText().equals(" " + name);
    if (changes) {
      unit.setText(" " + name);
      unit.invalidate();
    }
    return changes;
  }
}
