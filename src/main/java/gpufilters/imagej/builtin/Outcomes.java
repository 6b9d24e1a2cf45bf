package gpufilters.imagej.builtin;

import gpufilters.imagej.Notices;
import ij.IJ;
import ij.macro.Interpreter;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** What became of one run of a command. It joins the list of the macro that is running. */
final class Outcomes {
  private static final int MOST_LINES = 200;

  /** How many runs each line stands for. */
  private static final Map<String, Integer> LINES = new LinkedHashMap<>();

  private static final AtomicLong TAKEN = new AtomicLong();
  private static final AtomicReference<String> LAST_FAILURE = new AtomicReference<>();
  private static WeakReference<Interpreter> macro = new WeakReference<>(null);
  private static boolean isOfMacro;

  private final String label;
  private final boolean isRecorded;
  private final Set<String> said = new HashSet<>();

  /** A trial is not recorded. */
  Outcomes(String label, boolean isRecorded) {
    this.isRecorded = isRecorded;
    this.label = label.replace("...", "");
  }

  static long timesTaken() {
    return TAKEN.get();
  }

  /** A line for each command and outcome of the last macro, or of the clicks since. */
  static synchronized String text() {
    return LINES.entrySet().stream()
        .map(
            line -> line.getKey() + (line.getValue() > 1 ? " (" + line.getValue() + " times)" : ""))
        .collect(Collectors.joining("\n"));
  }

  void ranOn(String device, int planes) {
    TAKEN.addAndGet(isRecorded ? planes : 0);
    note("ran on " + device + ".");
  }

  void stayed(String reason) {
    note("stayed with ImageJ. " + reason);
  }

  /** Returns the condition, and notes the reason if it is false. */
  boolean holds(boolean condition, String otherwise) {
    if (!condition) {
      stayed(otherwise);
    }
    return condition;
  }

  /** An Esc left over from earlier would cancel us, where some of ImageJ's filters carry on. */
  boolean isFreeOfEsc() {
    return holds(!IJ.escapePressed(), "Esc had been pressed.");
  }

  /** For a reason that the user may be able to remove. It is announced, but not again and again. */
  void failed(String reason) {
    stayed(reason);
    if (!reason.equals(LAST_FAILURE.getAndSet(reason))) {
      Notices.besideLog("ImageJ's own filter ran. " + reason);
    }
  }

  private synchronized void note(String outcome) {
    if (isRecorded && said.add(outcome)) {
      add(label + " " + outcome, Interpreter.getInstance());
    }
  }

  private static synchronized void add(String line, Interpreter running) {
    if (running == null ? isOfMacro : running != macro.get()) {
      LINES.clear();
      macro = new WeakReference<>(running);
      isOfMacro = running != null;
    }
    LINES.merge(line, 1, Integer::sum);
    if (LINES.size() > MOST_LINES) {
      LINES.remove(LINES.keySet().iterator().next());
    }
  }
}
