package gpufilters.cli.run;

import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.image.Cache;
import gpufilters.image.Heap;
import gpufilters.image.Region;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * Takes an area of a result through the heap, which the input's chunks, the engine's tiles and the
 * writer's blocks share. Most jobs run a few blocks at once, beside other jobs. One that would then
 * read or filter too much twice runs alone, with most of the heap. If even that is too little, the
 * input is first unpacked to the disk, so that it is still read only once.
 */
final class Schedule {
  /** Below the promised 3, since chunks differ in their stored size. */
  private static final double MOST_READS = 2.7;

  private static final double MOST_WORK_BESIDE_OTHERS = 2;
  private static final double NOTICEABLY_SLOWER = 1.5;
  private static final double LARGEST_HELD_BLOCK = 1 << 30;
  private static final double HEAP = (double) FileLimits.HEAP;

  /** Shares of the heap. Codecs and the collector need what is not shared out. */
  private static final double SHARED_OUT = 0.6;

  private static final double USABLE = 0.9;

  /** The Java engine takes up to half of the free heap, but always dares to take this much. */
  private static final double SURE_FOR_ENGINE = 0.125;

  private static final int PERMITS = 1 << 20;

  /** The shared-out part of the heap, for all files and Spark tasks of this process. */
  private static final Semaphore ROOM = new Semaphore(PERMITS, true);

  private final Filtering filtering;
  private final ImageFile input;
  private final Grid units;
  private final Region area;
  private final Reach reach;
  private final int heldBytes;
  private final double chunkBytes;
  private final Consumer<Region> work;

  /**
   * Blocks consist of whole units.
   *
   * @param heldBytes what the writer holds for each pixel of a block
   */
  Schedule(Filtering filtering, ImageFile input, Grid units, int heldBytes, Consumer<Region> work) {
    this.filtering = filtering;
    this.input = input;
    this.units = units;
    this.heldBytes = heldBytes;
    this.work = work;
    area = units.area();
    reach = filtering.reach();
    chunkBytes = (double) Cache.weightOf(input.chunkBytes());
  }

  /** Starts from the blocks that suit a plain copy. Without a folder, nothing is unpacked. */
  void run(Grid usual, int mostAtOnce, Optional<Path> scratch) {
    Blocking blocking = Blocking.of(usual, reach, input.chunk());
    double all = cached(Blocking.of(new Grid(area, input.bounds()), reach, input.chunk()));
    boolean keepsAll = !filtering.projects() && all <= Cache.USUAL_BYTES;
    double tile = (double) filtering.tileBytesWanted(usual.cell(0).intersect(area));
    boolean suits =
        (keepsAll || blocking.reads() <= MOST_READS)
            && blocking.work() <= MOST_WORK_BESIDE_OTHERS
            && tile <= SURE_FOR_ENGINE * HEAP;
    for (int atOnce = (int) Math.min(mostAtOnce, usual.count()); suits && atOnce > 0; atOnce--) {
      double cache = keepsAll ? all : Math.min(all, atOnce * cached(blocking));
      double bytes = cache + atOnce * (held(blocking) + tile);
      if (bytes <= SHARED_OUT * HEAP) {
        int threads = atOnce;
        inRoom(bytes, cache, () -> usual.forEach(threads, box -> work.accept(box.intersect(area))));
        return;
      }
    }
    runAlone(blocking, scratch);
  }

  private void runAlone(Blocking usual, Optional<Path> scratch) {
    boolean inJava = filtering.runsInJava();
    double wanted = inJava ? (double) filtering.tileBytesWanted(area) : 0;
    double least = inJava ? (double) filtering.leastTileBytes(area) : 0;
    if (least > HEAP / 2) {
      throw Filtering.tooWide(least);
    }
    double besideEngine = USABLE * HEAP - 2 * least;
    double codecs = 2 * (chunkBytes + (double) units.cell().voxels() * heldBytes);
    double share = Math.min(SHARED_OUT * HEAP, USABLE * HEAP - Math.min(wanted, HEAP / 2));
    // For the widest windows, the engine has to find the heap empty at each block.
    boolean keeps = !filtering.projects() && share <= besideEngine;
    Predicate<Blocking> canHold = way -> held(way) <= Math.min(share - codecs, besideEngine);
    ToDoubleFunction<Blocking> reads = way -> way.reads() / (keeps ? way.saving() : 1);
    Predicate<Blocking> canCache = canHold.and(way -> held(way) + cached(way) + codecs <= share);

    Optional<Blocking> fromMemory =
        cheapest(
            canCache,
            way ->
                reads.applyAsDouble(way) > MOST_READS
                    ? Float.MAX_VALUE * reads.applyAsDouble(way)
                    : way.work() + reads.applyAsDouble(way));
    Blocking chosen = fromMemory.orElse(usual);
    boolean rereads = fromMemory.isEmpty() || reads.applyAsDouble(chosen) > MOST_READS;
    if (rereads && scratch.filter(this::hasRoomForInput).isPresent()) {
      slower("the input is unpacked into a temporary file beside the output");
      Blocking blocking = cheapest(canHold, Blocking::work).orElse(usual);
      Runnable job = () -> runInTurn(blocking, wanted, false);
      inRoom(HEAP, 0, () -> input.whileUnpacked(scratch.get(), job));
      return;
    }
    if (rereads) {
      slower("the input is read many times over");
    } else if (wanted > HEAP / 2
        || Math.max(chosen.work(), reads.applyAsDouble(chosen)) > NOTICEABLY_SLOWER) {
      slower("much of the work goes into the overlap of small blocks");
    }
    double cache = fromMemory.map(this::cached).orElse(0.0);
    inRoom(HEAP, cache, () -> runInTurn(chosen, wanted, keeps));
  }

  private Optional<Blocking> cheapest(Predicate<Blocking> fits, ToDoubleFunction<Blocking> cost) {
    Predicate<Blocking> fitsInArray = way -> heldBytes == 0 || way.pixels() <= LARGEST_HELD_BLOCK;
    return Blocking.all(units, reach, input.chunk(), fits.and(fitsInArray))
        .min(Comparator.comparingDouble(cost).thenComparingDouble(Blocking::pixels));
  }

  /** The output needs its room too. A disk that does not know says 0. */
  private boolean hasRoomForInput(Path folder) {
    long free = folder.toFile().getUsableSpace();
    return free == 0 || free > input.info().bytes() + filtering.output().info().bytes();
  }

  private void runInTurn(Blocking blocking, double tileBytes, boolean keepsChunks) {
    blocking.forEach(
        area,
        box -> {
          if (keepsChunks) {
            Cache.favour(input, chunk -> reach.touches(box, chunk));
          } else {
            Cache.forget(input::equals);
          }
          if (tileBytes > SURE_FOR_ENGINE * HEAP) {
            // The engine counts garbage as used, and would cut needlessly small tiles.
            System.gc();
          }
          work.accept(box);
        });
  }

  private double cached(Blocking blocking) {
    return blocking.chunks() * chunkBytes;
  }

  private double held(Blocking blocking) {
    return blocking.pixels() * heldBytes;
  }

  private void slower(String how) {
    filtering.notice(
        "Java's heap of "
            + Heap.megabytes(HEAP)
            + " is small for this image and filter, so "
            + how
            + ", which is slower. "
            + FileLimits.MORE_HEAP);
  }

  private static void inRoom(double bytes, double cacheBytes, Runnable job) {
    int permits = (int) Math.min(PERMITS, Math.ceil(PERMITS * bytes / (SHARED_OUT * HEAP)));
    ROOM.acquireUninterruptibly(permits);
    Cache.reserve((long) cacheBytes);
    try {
      job.run();
    } finally {
      Cache.reserve(-(long) cacheBytes);
      ROOM.release(permits);
    }
  }
}
