package gpufilters.cli.run;

import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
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
import java.util.function.IntConsumer;

/** Filters images side by side, so that some are read or written while others are on the device. */
public final class Batch {
  /** Even on one core, a file can wait for the disk while another is filtered. */
  private static final int FILES_AT_ONCE = Parallel.THREADS + 1;

  private static final int ROOM_KILOBYTES = (int) (FileLimits.HEAP / 8 / 1024);

  private final Request request;
  private final Guard guard;
  private final Optional<Journal> journal;
  private final Console console;
  private final Writing writing;
  private final Set<String> engines = new ConcurrentSkipListSet<>();
  private final AtomicInteger failed = new AtomicInteger();

  /** Small images share this; a large one takes it all, and overlaps its own blocks. */
  private final Semaphore room = new Semaphore(ROOM_KILOBYTES, true);

  /** Has an image's pixels made and put into its draft, in this process or on a cluster. */
  public interface Writing {
    Writing HERE = (format, draft, filtering) -> format.write(draft, filtering.output());

    void write(Format format, Path draft, Filtering filtering) throws IOException;
  }

  Batch(Request request, Guard guard, Optional<Journal> journal, Console console, Writing writing) {
    this.request = request;
    this.guard = guard;
    this.journal = journal;
    this.console = console;
    this.writing = writing;
  }

  /** Filters the one image of a request, and tells whether that worked. */
  public static boolean runOne(Request request, Console console, Writing writing)
      throws IOException {
    List<Path> images = List.of(request.input());
    Guard guard = new Guard(request, images);
    return new Batch(request, guard, Optional.empty(), console, writing).run(images) == 0;
  }

  /** Returns how many images failed. Each of those is reported, and the others go on. */
  int run(List<Path> images) {
    long start = System.nanoTime();
    long[] weights = images.stream().mapToLong(Batch::weight).toArray();
    // A cluster reports no progress.
    long total = writing == Writing.HERE ? Arrays.stream(weights).sum() : 0;
    IntConsumer attempt = i -> attempt(images.get(i), console.monitor(weights[i]));
    console.withBar(total, () -> Parallel.forEach(images.size(), FILES_AT_ONCE, attempt));
    int done = images.size() - failed.get();
    if (done > 0) {
      String what = done + (done == 1 ? " image" : " images");
      String seconds = String.format(Locale.ROOT, "%.1f", (System.nanoTime() - start) / 1e9);
      console.say(
          "Filtered " + what + " in " + seconds + " s on " + String.join(", ", engines) + ".");
    }
    return failed.get();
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
      ImageInfo result = filtering.output().info();
      long bytes = Math.max(input.info().bytes(), result.bytes());
      int kilobytes = (int) Math.min(bytes / 1024, ROOM_KILOBYTES);
      room.acquireUninterruptibly(kilobytes);
      try (Draft draft = Draft.begin(guard, image, target)) {
        writing.write(format, draft.path(), filtering);
        if (journal.isPresent()) {
          journal.get().note(image, stamp, draft.path());
        }
        draft.publish();
      } finally {
        room.release(kilobytes);
      }
      engines.addAll(filtering.engines());
      format.loss(result).ifPresent(console::notice);
    }
    List<Path> extras = Files.isDirectory(image) ? StoreFiles.extras(image) : List.of();
    if (!extras.isEmpty()) {
      console.notice(image + ": not copied to the output: " + Console.someOf(extras));
    }
  }
}
