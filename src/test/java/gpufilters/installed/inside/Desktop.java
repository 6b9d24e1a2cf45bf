package gpufilters.installed.inside;

import ij.IJ;
import ij.ImageJ;
import ij.ImagePlus;
import ij.Menus;
import ij.WindowManager;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.Menu;
import java.awt.MenuItem;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.ActionEvent;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Works a real ImageJ as a user does. It is in Java 8, and knows none of the plugin's classes. */
final class Desktop {
  private static final int PATIENCE_SECONDS = 120;

  private Desktop() {}

  static void start() {
    if (IJ.getInstance() == null) {
      // With this port, ImageJ neither listens for nor looks for another instance.
      ImageJ.main(new String[] {"-port0"});
      awaitThread("StartupRunner");
    }
  }

  /** Clicks an entry of Plugins > GPU Filters, and returns the dialog that opens. */
  static DialogDriver open(String label) {
    return click("Plugins", "GPU Filters", label);
  }

  static DialogDriver click(String... path) {
    MenuItem item = menuItem(path);
    Toolkit.getDefaultToolkit()
        .getSystemEventQueue()
        .postEvent(new ActionEvent(item, ActionEvent.ACTION_PERFORMED, item.getLabel()));
    return new DialogDriver(awaitDialog(null), item.getLabel());
  }

  static MenuItem menuItem(String... path) {
    List<MenuItem> items = new ArrayList<>();
    for (int i = 0; i < Menus.getMenuBar().getMenuCount(); i++) {
      items.add(Menus.getMenuBar().getMenu(i));
    }
    MenuItem found = null;
    for (String label : path) {
      List<MenuItem> named =
          items.stream().filter(item -> item.getLabel().equals(label)).collect(Collectors.toList());
      if (named.size() != 1) {
        throw new AssertionError(label + " is in its menu " + named.size() + " times");
      }
      found = named.get(0);
      items.clear();
      for (int i = 0; found instanceof Menu && i < ((Menu) found).getItemCount(); i++) {
        items.add(((Menu) found).getItem(i));
      }
    }
    return found;
  }

  /** Waits for a dialog other than the given one, which may be null. */
  static Dialog awaitDialog(Dialog other) {
    await("a dialog", () -> dialogs().stream().anyMatch(dialog -> dialog != other));
    await(
        "the dialog to block",
        () -> Thread.getAllStackTraces().values().stream().noneMatch(Desktop::isOpeningDialog));
    return dialogs().stream().filter(dialog -> dialog != other).findFirst().get();
  }

  /** If a modal dialog closes before its thread has begun to wait, AWT never wakes that thread. */
  private static boolean isOpeningDialog(StackTraceElement[] frames) {
    String stack = Arrays.toString(frames);
    return stack.contains("java.awt.Dialog.show(") && !stack.contains("WaitDispatchSupport.enter(");
  }

  static List<Dialog> dialogs() {
    return Arrays.stream(Window.getWindows())
        .filter(window -> window instanceof Dialog && window.isShowing())
        .map(Dialog.class::cast)
        .collect(Collectors.toList());
  }

  static ImagePlus show(ImagePlus image) {
    image.show();
    // A late activation would make this image current again, after the next one is shown.
    awaitActive(image.getWindow());
    onEventThread(() -> {});
    // With no window manager, a new window would lie under the dialogs.
    image.getWindow().setLocation(10, 130);
    WindowManager.setCurrentWindow(image.getWindow());
    return image;
  }

  /** With no window manager, another window can win the focus, so it is asked for now and then. */
  private static void awaitActive(Window window) {
    int[] polls = {0};
    await(
        "the window to be activated",
        () -> {
          if (++polls[0] % 200 == 0) {
            window.requestFocus();
          }
          return window.isActive();
        });
  }

  /** Runs a macro on a thread of its own, as ImageJ does, and returns its result. */
  static String macro(String code) {
    String[] result = new String[1];
    Thread thread = new Thread(() -> result[0] = IJ.runMacro(code), "Macro$");
    thread.start();
    await("the macro", () -> !thread.isAlive());
    return result[0];
  }

  static void closeImages() {
    for (int id : WindowManager.getIDList() == null ? new int[0] : WindowManager.getIDList()) {
      ImagePlus image = WindowManager.getImage(id);
      image.changes = false;
      image.close();
    }
  }

  /** ImageJ names a command's thread after its label. */
  static void awaitThread(String name) {
    await(
        name,
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().endsWith(name)));
  }

  static void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError(
            "Gave up waiting for "
                + what
                + ". Open dialogs: "
                + dialogs()
                + ". Log: "
                + IJ.getLog()
                + threads());
      }
      IJ.wait(10);
    }
  }

  /** Where each thread that is in ImageJ or the plugin stands. */
  static String threads() {
    StringBuilder text = new StringBuilder();
    Thread.getAllStackTraces()
        .forEach(
            (thread, frames) -> {
              if (Arrays.stream(frames)
                  .anyMatch(frame -> frame.getClassName().matches("(ij|gpufilters)\\..*"))) {
                text.append("\n").append(thread.getName());
                Arrays.stream(frames)
                    .limit(40)
                    .forEach(frame -> text.append("\n    ").append(frame));
              }
            });
    return text.toString();
  }

  static void onEventThread(Runnable action) {
    try {
      EventQueue.invokeAndWait(action);
    } catch (InterruptedException | InvocationTargetException e) {
      throw new AssertionError(e);
    }
  }
}
