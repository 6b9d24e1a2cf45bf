package gpufilters.cli.run;

import gpufilters.cli.image.Acquisition;
import gpufilters.cli.image.Destination;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.tiff.SetWriter;
import gpufilters.cli.zarr.Store;
import gpufilters.cli.zarr.StoreFiles;
import gpufilters.cli.zarr.StoreWriter;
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
  private final StoreWriter.Writing writing;
  private final Set<String> engines = new ConcurrentSkipListSet<>();
  private final AtomicInteger failed = new AtomicInteger();

  /** Small images share this; a large one takes it all, and overlaps its own blocks. */
  private final Semaphore room = new Semaphore(ROOM_KILOBYTES, true);

  Batch(
      Request request,
      Guard guard,
      Optional<Journal> journal,
      Console console,
      StoreWriter.Writing writing) {
    this.request = request;
    this.guard = guard;
    this.journal = journal;
    this.console = console;
    this.writing = writing;
  }

  /** Filters the one input of a request, and tells whether that worked. */
  public static boolean runOne(Request request, Console console, StoreWriter.Writing writing)
      throws IOException {
    List<InputFiles> inputs = Search.inputs(request.selection(), Optional.empty(), console);
    Guard guard = new Guard(request, inputs);
    return new Batch(request, guard, Optional.empty(), console, writing).run(inputs) == 0;
  }

  /** Returns how many inputs failed. Each of those is reported, and the others go on. */
  int run(List<InputFiles> images) {
    long start = System.nanoTime();
    long[] weights = images.stream().mapToLong(Batch::weight).toArray();
    // A cluster reports no progress.
    long total = writing == StoreWriter.Writing.HERE ? Arrays.stream(weights).sum() : 0;
    IntConsumer attempt = i -> attempt(images.get(i), console.monitor(weights[i]));
    console.withBar(total, () -> Parallel.forEach(images.size(), FILES_AT_ONCE, attempt));
    console.tellOfRepeats();
    int done = images.size() - failed.get();
    if (done > 0) {
      String what = done + (done == 1 ? " image" : " images");
      String seconds = String.format(Locale.ROOT, "%.1f", (System.nanoTime() - start) / 1e9);
      console.say(
          "Filtered " + what + " in " + seconds + " s on " + String.join(", ", engines) + ".");
    }
    return failed.get();
  }

  /** An input's share of the progress bar: its files' sizes, or about the pixels of a Zarr. */
  private static long weight(InputFiles input) {
    try {
      long weight = 0;
      for (Path file : input.files()) {
        weight += StoreFiles.isZarr(file) ? pixelBytes(Store.read(file)) : Files.size(file);
      }
      return weight;
    } catch (IOException | RuntimeException | OutOfMemoryError reportedInItsTurn) {
      return 0;
    }
  }

  private static long pixelBytes(Store store) throws IOException {
    try (ImageFile first = store.open(0)) {
      return first.info().bytes() * store.size();
    }
  }

  private void attempt(InputFiles input, Monitor monitor) {
    try {
      Draft.checkNotInterrupted();
      filter(input, monitor);
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
      failed.incrementAndGet();
      console.fail(input.path(), e);
    }
    monitor.progress(1);
  }

  private void filter(InputFiles input, Monitor monitor) throws IOException {
    // Taken first, so that a change during the run shows later.
    String stamp = journal.isPresent() ? Stamp.of(input.files()) : "";
    List<Path> targets = request.outputsOf(input);
    Acquisition images = input.read(request.selection().axes());
    Conversion conversion = new Conversion(images, request.recipe(), targets, monitor);
    int kilobytes = (int) Math.min(conversion.largestBytes() / 1024, ROOM_KILOBYTES);
    room.acquireUninterruptibly(kilobytes);
    try (Draft draft = Draft.begin(guard, targets)) {
      try (Destination results =
          targets.size() > 1
              ? new SetWriter(draft.path(), input.files(), request.compress())
              : conversion.format().begin(draft.path(), images, request.compress(), writing)) {
        engines.addAll(conversion.writeTo(results, doubt -> console.notice(input.path(), doubt)));
      }
      if (journal.isPresent()) {
        journal.get().note(input, stamp, draft.files());
      }
      draft.publish();
    } finally {
      room.release(kilobytes);
    }
    conversion.notices().forEach(notice -> console.notice(input.path(), notice));
    List<Path> extras = images instanceof Store ? StoreFiles.extras(input.path()) : List.of();
    if (!extras.isEmpty()) {
      List<Path> names = extras.stream().map(Path::getFileName).distinct().toList();
      console.notice(input.path(), "not copied to the output: " + Console.someOf(names));
    }
  }
}
