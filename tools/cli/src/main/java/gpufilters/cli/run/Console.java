package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.engine.Monitor;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/** All that a run tells the user: errors, notices, a summary and, on a terminal, its progress. */
public final class Console {
  private static final int BAR_COLUMNS = 79;
  private static final int BAR_INTERVAL_MILLIS = 250;
  private static final long MEGABYTE = 1 << 20;
  private static final int NAMES_SHOWN = 3;

  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean terminal;
  private final Set<String> notices = new HashSet<>();
  private final Map<String, Set<Path>> subjects = new LinkedHashMap<>();
  private volatile ProgressBar bar;

  public Console(PrintWriter out, PrintWriter err, boolean terminal) {
    this.out = out;
    this.err = err;
    this.terminal = terminal;
  }

  /** Does the work, on a terminal under a bar. */
  void withBar(long totalBytes, Runnable work) {
    try (ProgressBar shown = terminal && totalBytes > 0 ? newBar(totalBytes) : null) {
      bar = shown;
      work.run();
    } finally {
      synchronized (this) {
        eraseBar();
        bar = null;
      }
    }
  }

  private ProgressBar newBar(long totalBytes) {
    return ProgressBar.builder()
        .setInitialMax(totalBytes)
        .setStyle(ProgressBarStyle.ASCII)
        .setUnit(" MB", MEGABYTE)
        .showSpeed(new DecimalFormat("0.0"))
        .setUpdateIntervalMillis(BAR_INTERVAL_MILLIS)
        .continuousUpdate()
        .setConsumer(new DelegatingProgressBarConsumer(this::draw, BAR_COLUMNS))
        .build();
  }

  private synchronized void draw(String line) {
    if (bar != null) {
      out.print("\r" + line);
      out.flush();
    }
  }

  private void eraseBar() {
    draw(" ".repeat(BAR_COLUMNS) + "\r");
  }

  /** Follows one image that makes up so many of the bar's bytes. */
  public Monitor monitor(long bytes) {
    AtomicLong shown = new AtomicLong();
    DoubleConsumer progress =
        fraction -> {
          ProgressBar moving = bar;
          long done = Math.round(fraction * bytes);
          if (moving != null) {
            moving.stepBy(Math.max(0, done - shown.getAndAccumulate(done, Math::max)));
          }
        };
    return Monitor.of(progress, Draft::isInterrupted, this::notice);
  }

  /** The first few, as the end of a sentence. In a tree, names alone would repeat. */
  static String someOf(List<Path> paths) {
    int more = paths.size() - NAMES_SHOWN;
    return paths.stream()
        .limit(NAMES_SHOWN)
        .map(Path::toString)
        .collect(Collectors.joining(", ", "", more > 0 ? " and " + more + " more." : "."));
  }

  /** Each notice is shown once. */
  public synchronized void notice(String message) {
    if (notices.add(message)) {
      complain(message);
    }
  }

  /** A notice about an input. It is shown for the first that it holds for. */
  synchronized void notice(Path input, String message) {
    Set<Path> inputs = subjects.computeIfAbsent(message, unused -> new LinkedHashSet<>());
    if (inputs.add(input) && inputs.size() == 1) {
      complain(input + ": " + message);
    }
  }

  /** Names the further inputs that a notice held for. */
  synchronized void tellOfRepeats() {
    subjects.forEach(
        (message, inputs) -> {
          if (inputs.size() > 1) {
            complain("Also for " + someOf(inputs.stream().skip(1).toList()) + " " + message);
          }
        });
  }

  public synchronized void say(String message) {
    eraseBar();
    out.println(message);
    out.flush();
  }

  public void fail(Path input, Throwable failure) {
    complain(input + ": " + explain(failure));
  }

  /** After Ctrl-C, all that is under way fails, which is no news. */
  public synchronized void complain(String message) {
    if (Draft.isInterrupted()) {
      return;
    }
    eraseBar();
    err.println("gpu-filters: " + message);
    err.flush();
  }

  /** The first failure in the chain of causes that has words for the user. */
  private static String explain(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof FilterException) {
        return cause.getMessage();
      }
      if (cause instanceof OutOfMemoryError) {
        return "Java ran out of memory. " + FileLimits.MORE_HEAP;
      }
      if (cause instanceof UnsatisfiedLinkError) {
        return "A codec's native library could not be loaded: " + cause.getMessage();
      }
      if (cause instanceof IOException io && !(cause.getCause() instanceof IOException)) {
        return "Reading or writing failed: " + explain(io) + ".";
      }
    }
    return failure.toString();
  }

  static String explain(IOException failure) {
    String subject = failure.getMessage();
    if (failure instanceof NoSuchFileException) {
      return subject + " does not exist";
    }
    if (failure instanceof AccessDeniedException) {
      return "no permission for "
          + subject
          + (Draft.FILES_LOCK ? ", or another program has it open" : "");
    }
    return failure instanceof FileAlreadyExistsException ? subject + " exists" : subject;
  }
}
