package gpufilters.cli.run;

import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.Output;
import gpufilters.cli.zarr.StoreFiles;
import gpufilters.engine.Monitor;
import gpufilters.engine.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Filters images side by side, so that some are read or written while others are on the device. */
public final class Batch {
  /** Even on one core, a file can wait for the disk while another is filtered. */
  private static final int FILES_AT_ONCE = Parallel.THREADS + 1;

  private static final int ROOM_KILOBYTES = (int) (FileLimits.HEAP / 8 / 1024);

  private final Request request;
  private final Guard guard;
  private final Optional<Journal> journal;
  private final Console console;
  private final Set<String> engines = new ConcurrentSkipListSet<>();
  private final AtomicInteger failed = new AtomicInteger();

  /** Small images share this; a large one takes it all, and overlaps its own blocks. */
  private final Semaphore room = new Semaphore(ROOM_KILOBYTES, true);

  Batch(Request request, Guard guard, Optional<Journal> journal, Console console) {
    this.request = request;
    this.guard = guard;
    this.journal = journal;
    this.console = console;
  }

  /** Filters the one image of a request, and tells whether that worked. */
  public static boolean runOne(Request request, Console console) throws IOException {
    List<Path> images = List.of(request.input());
    return new Batch(request, new Guard(request, images), Optional.empty(), console).run(images)
        == 0;
  }

  /** Returns how many images failed. Each of those is reported, and the others go on. */
  int run(List<Path> images) {
    long start = System.nanoTime();
    long[] weights = images.stream().mapToLong(Batch::weight).toArray();
    console.startBar(Arrays.stream(weights).sum());
    try {
      Parallel.forEach(
          images.size(), FILES_AT_ONCE, i -> attempt(images.get(i), console.monitor(weights[i])));
    } finally {
      console.endBar();
    }
    summarize(console, images.size() - failed.get(), start, engines);
    return failed.get();
  }

  public static void summarize(Console console, int images, long startNanos, Set<String> engines) {
    if (images > 0) {
      console.say(
          String.format(
              Locale.ROOT,
              "Filtered %d image%s in %.1f s on %s.",
              images,
              images == 1 ? "" : "s",
              (System.nanoTime() - startNanos) / 1e9,
              String.join(", ", engines)));
    }
  }

  /** An image's share of the progress bar: its file's size, or the pixels of a Zarr. */
  private static long weight(Path input) {
    try (ImageFile zarr = StoreFiles.isZarr(input) ? Format.open(input) : null) {
      return zarr == null ? Files.size(input) : zarr.info().bytes();
    } catch (IOException | RuntimeException | OutOfMemoryError reportedInItsTurn) {
      return 0;
    }
  }

  private void attempt(Path image, Monitor monitor) {
    try {
      Draft.checkNotInterrupted();
      filter(image, monitor);
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
      failed.incrementAndGet();
      console.fail(image, e);
    }
    monitor.progress(1);
  }

  private void filter(Path image, Monitor monitor) throws IOException {
    // Taken first, so that a change during the run shows later.
    String stamp = journal.isPresent() ? Stamp.ofImage(image) : "";
    Path target = request.outputOf(image);
    Format format = Format.named(target).orElseThrow();
    try (ImageFile input = Format.open(image)) {
      Optional<Path> beside = Optional.of(Guard.placeOf(target).getParent());
      Filtering filtering = new Filtering(input, request.recipe(), monitor, beside);
      Output output = filtering.output();
      long bytes = Math.max(input.info().bytes(), output.info().bytes());
      int kilobytes = (int) Math.min(bytes / 1024, ROOM_KILOBYTES);
      room.acquireUninterruptibly(kilobytes);
      try (Draft draft = Draft.begin(guard, image, target)) {
        format.write(draft.path(), output);
        if (journal.isPresent()) {
          journal.get().note(image, stamp, draft.path());
        }
        draft.publish();
      } finally {
        room.release(kilobytes);
      }
      engines.addAll(filtering.engines());
      format.loss(output.info()).ifPresent(console::notice);
    }
    noticeExtras(image, console);
  }

  /** Names what a Zarr holds beside its image. */
  public static void noticeExtras(Path input, Console console) throws IOException {
    List<Path> extras = Files.isDirectory(input) ? StoreFiles.extras(input) : List.of();
    if (!extras.isEmpty()) {
      console.notice(input + ": not copied to the output: " + Console.someOf(extras));
    }
  }
}
