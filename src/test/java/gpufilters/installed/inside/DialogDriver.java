package gpufilters.installed.inside;

import ij.gui.MultiLineLabel;
import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.FileDialog;
import java.awt.Label;
import java.awt.TextArea;
import java.awt.TextField;
import java.awt.Toolkit;
import java.awt.event.ActionEvent;
import java.awt.event.ItemEvent;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.swing.JEditorPane;
import javax.swing.JFileChooser;

/** Fills in a dialog by the labels that a user sees. It is in Java 8. */
final class DialogDriver {
  final Dialog dialog;
  private final String command;

  DialogDriver(Dialog dialog, String command) {
    this.dialog = dialog;
    this.command = command;
    settle();
  }

  DialogDriver type(String label, String text) {
    Desktop.onEventThread(() -> after(label, TextField.class).setText(text));
    return settle();
  }

  DialogDriver typeInArea(String text) {
    Desktop.onEventThread(() -> area().setText(text));
    return settle();
  }

  DialogDriver tick(String label, boolean state) {
    Checkbox box = checkbox(label);
    if (!box.isEnabled()) {
      throw new AssertionError(label + " is disabled");
    }
    box.setState(state);
    Desktop.onEventThread(
        () ->
            box.dispatchEvent(
                new ItemEvent(
                    box,
                    ItemEvent.ITEM_STATE_CHANGED,
                    label,
                    state ? ItemEvent.SELECTED : ItemEvent.DESELECTED)));
    return settle();
  }

  /** Picks the first item that starts with this text, in whichever list has one. */
  DialogDriver choose(String start) {
    return choose(find(Choice.class, each -> item(each, start) != null, start), start);
  }

  DialogDriver choose(String label, String start) {
    return choose(after(label, Choice.class), start);
  }

  private DialogDriver choose(Choice choice, String start) {
    String item = item(choice, start);
    choice.select(item);
    Desktop.onEventThread(
        () ->
            choice.dispatchEvent(
                new ItemEvent(choice, ItemEvent.ITEM_STATE_CHANGED, item, ItemEvent.SELECTED)));
    return settle();
  }

  /** Clicks an entry of the dialog's list, counted from 1. */
  DialogDriver select(int number) {
    java.awt.List list = list();
    Desktop.onEventThread(
        () -> {
          list.select(number - 1);
          list.dispatchEvent(
              new ItemEvent(list, ItemEvent.ITEM_STATE_CHANGED, number - 1, ItemEvent.SELECTED));
        });
    return settle();
  }

  /** Presses a button that opens nothing. */
  DialogDriver click(String label) {
    press(label);
    return settle();
  }

  /** Presses a button that opens another dialog, and returns that. */
  DialogDriver open(String label) {
    press(label);
    return new DialogDriver(Desktop.awaitDialog(dialog), "");
  }

  /** Presses a button, and answers its file dialog. */
  DialogDriver pickFile(String button, Path file) {
    FileDialog picker = (FileDialog) open(button).dialog;
    Desktop.onEventThread(
        () -> {
          // Hiding resets the folder.
          picker.setVisible(false);
          picker.setDirectory(file.getParent() + "/");
          picker.setFile(file.getFileName().toString());
        });
    Desktop.await("the file to be taken", () -> !Desktop.threads().contains("TextFiles"));
    return settle();
  }

  /** Presses a button, and answers its folder dialog. */
  DialogDriver pickFolder(String button, Path folder) {
    JFileChooser chooser = open(button).find(JFileChooser.class, each -> true, "folder dialog");
    Desktop.onEventThread(
        () -> {
          chooser.setSelectedFile(folder.toFile());
          chooser.approveSelection();
        });
    Desktop.await("the folder to be taken", () -> !Desktop.threads().contains("DirectoryChooser"));
    return settle();
  }

  /** Does not wait, since a button may open another dialog. */
  void press(String label) {
    Button button = button(label);
    if (!button.isEnabled()) {
      throw new AssertionError(label + " is disabled");
    }
    Toolkit.getDefaultToolkit()
        .getSystemEventQueue()
        .postEvent(new ActionEvent(button, ActionEvent.ACTION_PERFORMED, label));
  }

  /** Presses a button that closes the dialog, and waits for the command to end. */
  void finish(String label) {
    press(label);
    Desktop.await("the dialog to close", () -> !dialog.isShowing());
    Desktop.awaitThread(command);
  }

  Button button(String label) {
    return find(Button.class, each -> each.getLabel().trim().equals(label), label);
  }

  Checkbox checkbox(String label) {
    return find(Checkbox.class, each -> each.getLabel().trim().equals(label), label);
  }

  java.awt.List list() {
    return find(java.awt.List.class, each -> true, "list");
  }

  String chosen(String label) {
    return after(label, Choice.class).getSelectedItem();
  }

  /** All that the first drop-down list after a label offers. */
  List<String> offered(String label) {
    Choice choice = after(label, Choice.class);
    return IntStream.range(0, choice.getItemCount())
        .mapToObj(choice::getItem)
        .collect(Collectors.toList());
  }

  TextArea area() {
    return find(TextArea.class, each -> true, "text area");
  }

  String text(String label) {
    return after(label, TextField.class).getText();
  }

  /** The last message in the dialog, on one line. ImageJ's label has no getter. */
  String message() {
    Object[] labels = visible(dialog).stream().filter(MultiLineLabel.class::isInstance).toArray();
    try {
      Field lines = MultiLineLabel.class.getDeclaredField("lines");
      lines.setAccessible(true);
      return String.join(" ", (String[]) lines.get(labels[labels.length - 1]));
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  String html() {
    return find(JEditorPane.class, each -> true, "HTML").getText();
  }

  /** The visible labels, units and checkboxes, in order. */
  List<String> labels() {
    return visible(dialog).stream()
        .map(DialogDriver::label)
        .filter(label -> !label.isEmpty())
        .collect(Collectors.toList());
  }

  private static String label(Component component) {
    if (component instanceof Label) {
      return ((Label) component).getText().trim();
    }
    return component instanceof Checkbox ? ((Checkbox) component).getLabel().trim() : "";
  }

  private <T> T after(String label, Class<T> type) {
    List<Component> all = visible(dialog);
    int start = all.indexOf(find(Label.class, each -> label(each).equals(label), label));
    return all.stream().skip(start).filter(type::isInstance).map(type::cast).findFirst().get();
  }

  private <T> T find(Class<T> type, Predicate<T> wanted, String name) {
    return visible(dialog).stream()
        .filter(type::isInstance)
        .map(type::cast)
        .filter(wanted)
        .findFirst()
        .orElseThrow(
            () ->
                new AssertionError(
                    "No " + name + " among " + labels() + " in " + dialog.getTitle()));
  }

  private static String item(Choice choice, String start) {
    return IntStream.range(0, choice.getItemCount())
        .mapToObj(choice::getItem)
        .filter(item -> item.startsWith(start))
        .findFirst()
        .orElse(null);
  }

  private static List<Component> visible(Container container) {
    List<Component> all = new ArrayList<>();
    for (Component child : container.getComponents()) {
      if (child.isVisible()) {
        all.add(child);
        all.addAll(child instanceof Container ? visible((Container) child) : new ArrayList<>());
      }
    }
    return all;
  }

  /** Lets the events that an action posted, and those that they post, reach their listeners. */
  DialogDriver settle() {
    for (int round = 0; round < 3; round++) {
      Toolkit.getDefaultToolkit().sync();
      Desktop.onEventThread(() -> {});
    }
    return this;
  }
}
