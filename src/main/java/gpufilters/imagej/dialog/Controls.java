package gpufilters.imagej.dialog;

import gpufilters.FilterException;
import ij.IJ;
import ij.gui.GenericDialog;
import ij.gui.HTMLDialog;
import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Color;
import java.awt.Component;
import java.awt.Font;
import java.awt.Label;
import java.awt.TextArea;
import java.awt.TextComponent;
import java.awt.TextField;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Makes controls that report to a dialog as ImageJ's own do. Its methods for adding them cannot
 * serve, since a chain's fields come and go while the dialog is open.
 */
final class Controls {
  private final GenericDialog dialog;

  Controls(GenericDialog dialog) {
    this.dialog = dialog;
  }

  TextField line(int columns) {
    TextField line = editable(new TextField(columns));
    line.addFocusListener(dialog);
    return withKeys(line);
  }

  /** Here, Enter starts a line and does not press OK. */
  TextArea area(int rows, int columns) {
    return editable(new TextArea("", rows, columns, TextArea.SCROLLBARS_VERTICAL_ONLY));
  }

  Checkbox checkbox(String label) {
    return checkbox(label, () -> {});
  }

  Checkbox checkbox(String label, Runnable onChange) {
    Checkbox box = new Checkbox(label);
    box.addItemListener(event -> onChange.run());
    box.addItemListener(dialog);
    return withKeys(box);
  }

  Choice choice(List<String> items) {
    return choice(items, choice -> {});
  }

  private Choice choice(List<String> items, Consumer<Choice> onChange) {
    Choice choice = new Choice();
    items.forEach(choice::add);
    choice.addItemListener(event -> onChange.accept(choice));
    choice.addItemListener(dialog);
    return withKeys(choice);
  }

  /** A drop-down list that acts on the index of an item, and then shows its title again. */
  Choice menu(String title, List<String> items, IntConsumer action) {
    Choice menu =
        choice(
            items,
            choice -> {
              int chosen = choice.getSelectedIndex() - 1;
              choice.select(0);
              if (chosen >= 0) {
                action.accept(chosen);
              }
            });
    menu.insert(title, 0);
    return menu;
  }

  java.awt.List list(int rows) {
    java.awt.List list = new java.awt.List(rows);
    list.setBackground(Color.WHITE);
    list.addItemListener(dialog);
    return withKeys(list);
  }

  /** A refusal of the action is shown in a message box. */
  Button button(String label, Runnable action) {
    Button button = new Button(label);
    button.addActionListener(
        event -> {
          try {
            action.run();
          } catch (FilterException e) {
            IJ.showMessage(dialog.getTitle(), Lines.wrap(e.getMessage(), Lines.MESSAGE_LENGTH));
          }
        });
    button.addActionListener(dialog);
    return withKeys(button);
  }

  Button helpButton(String label, Supplier<String> html) {
    return button(label, () -> new HTMLDialog(dialog, label, html.get()));
  }

  Label heading(String text) {
    Label heading = new Label(text);
    Font usual = dialog.getFont();
    if (usual != null) {
      heading.setFont(usual.deriveFont(Font.BOLD));
    }
    return heading;
  }

  private <T extends TextComponent> T editable(T text) {
    if (IJ.isLinux()) {
      text.setBackground(Color.WHITE);
    }
    text.addTextListener(dialog);
    return text;
  }

  /** The dialog answers Enter and Esc. */
  private <T extends Component> T withKeys(T control) {
    control.addKeyListener(dialog);
    return control;
  }
}
