package gpufilters.tiling;

import gpufilters.engine.Engine;
import gpufilters.engine.Job;

/** What one tile of a job takes on an engine, for callers that share out the memory beforehand. */
public final class TileMemory {
  private TileMemory() {}

  /** The bytes of the tile that is chosen where memory is plentiful. */
  public static long wanted(Job job, Engine engine) {
    return Plan.bytesWanted(job, engine);
  }

  /** The bytes that the smallest tile does not exceed. */
  public static long least(Job job, Engine engine) {
    return Plan.leastBytes(job, engine);
  }
}
