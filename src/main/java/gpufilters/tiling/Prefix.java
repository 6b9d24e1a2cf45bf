package gpufilters.tiling;

import gpufilters.image.Region;

/** The first tiles of a plan, which some engines had finished when they handed a slab over. */
final class Prefix {
  final String engines;
  private final Plan plan;
  private final long count;

  Prefix(String engines, Plan plan, long count) {
    this.engines = engines;
    this.plan = plan;
    this.count = count;
  }

  /** Whether a tile of another plan for the same slab is made already. */
  boolean covers(Region tile) {
    return plan.lastTouching(tile) < count;
  }
}
