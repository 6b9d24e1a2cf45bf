package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** One pass over a region, cut into patches that threads take in turn. Making one is cheap. */
abstract class HostStep {
  /** Rows this long hide the scalar start and end of a vectorised loop, and stay in the cache. */
  static final int ROW_LENGTH = 1024;

  /** Shorter rows spend most of their time outside the vectorised loop. */
  static final int SHORT_ROW = 128;

  /** Less work than this many pixel copies is not worth waking a thread for. */
  static final int LEAST_PATCH_VOXELS = 1 << 15;

  /** Fewer threads work on a step whose scratch would otherwise pass this share of the heap. */
  private static final long SCRATCH_FOR_ALL_THREADS = Runtime.getRuntime().maxMemory() / 8;

  final HostBlock output;

  /** The blocks that no later step reads. */
  final List<HostBlock> lastReads = new ArrayList<>();

  private final Region target;

  HostStep(HostBlock output, Region target) {
    this.output = output;
    this.target = target;
  }

  /** The size that no patch exceeds. */
  Region patch() {
    return flatPatch(ROW_LENGTH, 1);
  }

  /** What one worker allocates, roughly, or Long.MAX_VALUE if no array is long enough. */
  long scratchBytes() {
    return 0;
  }

  /** The time per voxel, where a copy takes 1. It weighs the steps in the progress bar. */
  double cost() {
    return 1;
  }

  /**
   * Something that one thread gives patches to. It takes its rows from {@link Scratch}, and checks
   * the job between long ones.
   */
  abstract Consumer<Region> worker(Job job);

  final double work() {
    return cost() * target.voxels();
  }

  /** The size that cuts the target into equal patches no larger than this. */
  final Region evenPatch(long width, long height, long depth) {
    return Region.ofSize(
        evenPart(target.width(), width),
        evenPart(target.height(), height),
        evenPart(target.depth(), depth));
  }

  /** A patch of about this size, with more rows and then planes where the target is small. */
  final Region flatPatch(long width, long height) {
    int columns = evenPart(target.width(), width);
    int rows = evenPart(target.height(), Math.max(height, LEAST_PATCH_VOXELS / columns));
    return evenPatch(columns, rows, LEAST_PATCH_VOXELS / ((long) columns * rows));
  }

  /** Halves a large patch until each thread can have one: across x while that leaves this width. */
  final Region sharedOut(Region size, long narrowest) {
    Region part = size;
    while (target.cellCount(part) < Parallel.THREADS && part.voxels() > 3L * LEAST_PATCH_VOXELS) {
      Axis longer = part.depth() > part.height() ? Axis.Z : Axis.Y;
      Axis axis = part.width() >= 2 * narrowest || part.size(longer) == 1 ? Axis.X : longer;
      part = part.with(axis, 0, (part.size(axis) + 1) / 2);
    }
    return part;
  }

  private static int evenPart(int length, long most) {
    long parts = (length - 1) / Math.max(1, most) + 1;
    return (int) ((length - 1) / parts + 1);
  }

  void run(Job job, DoubleConsumer workDone) {
    Region size = patch();
    int count = (int) target.cellCount(size);
    long affordable = Math.max(1, SCRATCH_FOR_ALL_THREADS / Math.max(1, scratchBytes()));
    double cost = cost();
    AtomicInteger next = new AtomicInteger();
    Parallel.forEach(
        (int) Math.min(Math.min(count, Parallel.THREADS), affordable),
        thread -> {
          Scratch scratch = Scratch.open();
          try {
            Consumer<Region> worker = null;
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
              job.checkCancelled();
              worker = worker == null ? worker(job) : worker;
              Region patch = target.cell(size, i);
              worker.accept(patch);
              workDone.accept(cost * patch.voxels());
            }
          } finally {
            // After a failure, the other threads stop at their next patch.
            next.set(count);
            scratch.close();
          }
        });
  }

  /** Something done for one row of a patch. */
  interface RowAction {
    void at(int y, int z);
  }

  static void forEachRow(Job job, Region patch, RowAction action) {
    for (int z = patch.z(); z < patch.end(Axis.Z); z++) {
      for (int y = patch.y(); y < patch.end(Axis.Y); y++) {
        job.checkCancelled();
        action.at(y, z);
      }
    }
  }
}
