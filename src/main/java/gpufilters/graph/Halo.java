package gpufilters.graph;

import gpufilters.image.Axis;

/** How far a step reads from each output pixel, to either side on each axis. */
public final class Halo {
  public static final Halo NONE = new Halo(0, 0, 0);

  private final int[] reach;

  public Halo(int x, int y, int z) {
    reach = new int[] {x, y, z};
  }

  public int on(Axis axis) {
    return reach[axis.ordinal()];
  }

  /** The halo of one step after another. */
  Halo plus(Halo other) {
    return new Halo(
        reach[0] + other.reach[0], reach[1] + other.reach[1], reach[2] + other.reach[2]);
  }

  /** The halo of two steps on the same input. */
  Halo max(Halo other) {
    return new Halo(
        Math.max(reach[0], other.reach[0]),
        Math.max(reach[1], other.reach[1]),
        Math.max(reach[2], other.reach[2]));
  }
}
