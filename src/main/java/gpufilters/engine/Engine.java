package gpufilters.engine;

import gpufilters.image.Region;
import java.util.function.DoubleConsumer;

/** Something that filters one tile of a job at a time, on as many threads as call it. */
public interface Engine {
  /** The name that users see. */
  String name();

  /** What the user can do, besides using a smaller window, if no tile fits. */
  default String waysToMoreRoom() {
    return "a larger memory budget or another device";
  }

  /** The bytes that all running tiles may take together. */
  long memoryBudget();

  /** Tiles run side by side only within these bytes. One tile alone may take the whole budget. */
  default long comfortableBytes() {
    return memoryBudget();
  }

  /** The bytes that filtering this tile takes, or Long.MAX_VALUE if no budget would do. */
  long bytesNeeded(Job job, Region tile);

  /** The size of input tile that runs best where the halo is small. */
  long preferredTileBytes(Job job);

  /** How many tiles are worth running at once. */
  int lanes();

  /**
   * Reads a tile with its halo from the job's volume, filters it and writes it back. A large tile
   * is spread over idle threads with {@link Parallel}.
   *
   * @param progress may be told the finished share of a long tile, from 0 to 1, from any thread
   */
  void filter(Job job, Region tile, DoubleConsumer progress);
}
