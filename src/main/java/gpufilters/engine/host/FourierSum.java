package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.engine.Parallel;
import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** Correlates with a large mask, a {@link BlockPair} at a time: see docs/java-engine.md. */
final class FourierSum extends HostStep {
  /** A tile takes so much scratch that it runs alone, so it needs blocks for all threads. */
  static final long TILE_VOXELS = (long) Parallel.THREADS << 20;

  /** From here on {@link MaskSum} is slower. */
  private static final int LEAST_COST = 200;

  /** Larger blocks have less halo, but leave the cache. */
  private static final int USUAL_POINTS = 1 << 17;

  /** But a block must be three or four times as long as the mask on each axis. */
  private static final int POINTS_A_FLAT_WEIGHT = 8;

  private static final int POINTS_A_DEEP_WEIGHT = 64;

  /** The peaks and the doubts of two blocks. */
  private static final int PLAIN_BYTES_A_POINT = 7;

  /** A block and the mask's spectrum. Magnitudes may take as much again. */
  private static final int COMPLEX_BYTES_A_POINT = 2 * 16;

  private static final long ROOM = Runtime.getRuntime().maxMemory() / 4;

  private final HostBlock input;
  private final Correlation correlation;
  private final BlockGrid grid;
  private final int bytesAPoint;

  /** Not for a few pixels, nor in too small a heap. The pixels are the same either way. */
  private final boolean transforms;

  /** Shared by the workers while the step runs. */
  private BlockTransform transform;

  FourierSum(HostBlock input, Correlation correlation, HostBlock output) {
    super(output, output.region);
    this.input = input;
    this.correlation = correlation;
    Mask mask = correlation.mask();
    int layers = new WindowSum(correlation).usesMagnitude() ? 2 : 1;
    int bytes = PLAIN_BYTES_A_POINT + layers * COMPLEX_BYTES_A_POINT;
    long pointsAWeight = mask.size(Axis.Z) == 1 ? POINTS_A_FLAT_WEIGHT : POINTS_A_DEEP_WEIGHT;
    long wanted = Math.max(USUAL_POINTS, pointsAWeight * mask.count());
    grid = BlockGrid.cheapest(mask, output.region, Math.min(wanted, ROOM / 2 / bytes));
    long outputs = Math.min(output.region.voxels(), grid.pair().voxels());
    transforms = outputs > grid.sumsWorthATransform && grid.size.voxels() * bytes <= ROOM;
    bytesAPoint = transforms ? bytes : PLAIN_BYTES_A_POINT;
  }

  /** The tile has no say, since the two steps round differently. */
  static boolean suits(Correlation correlation) {
    return MaskSum.costInWeights(correlation) >= LEAST_COST;
  }

  @Override
  Region patch() {
    return grid.pair();
  }

  @Override
  long scratchBytes() {
    return grid.size.voxels() * bytesAPoint;
  }

  @Override
  double cost() {
    return LEAST_COST / 4.0;
  }

  @Override
  void run(Job job, DoubleConsumer workDone) {
    try (BlockTransform shared =
        transforms ? new BlockTransform(job, correlation.mask(), grid.size) : null) {
      transform = shared;
      super.run(job, workDone);
    } finally {
      transform = null;
    }
  }

  @Override
  Consumer<Region> worker(Job job) {
    return patch -> {
      PaddedPixels pixels = new PaddedPixels(job, input, correlation, patch);
      new BlockPair(pixels, correlation, grid, transform, output).filter();
    };
  }
}
