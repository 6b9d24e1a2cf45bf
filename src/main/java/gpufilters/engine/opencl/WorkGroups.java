package gpufilters.engine.opencl;

import gpufilters.image.Region;

/** The work-groups of a launch, as a box of group indices. */
final class WorkGroups {
  /** The share of a block that a group of a plain kernel takes: see sheet_voxel in block.cl. */
  static final int SHEET_WIDTH = 64;

  static final int SHEET_RUN = 4;

  /** NVIDIA's limit for the second and third dimension. */
  private static final int MOST_GROUPS_DOWN = 65535;

  private WorkGroups() {}

  /** Enough groups for a region, where each takes a tile of this size. */
  static Region covering(Region region, int width, int height, int depth) {
    return Region.ofSize(
        ceilDiv(region.width(), width),
        ceilDiv(region.height(), height),
        ceilDiv(region.depth(), depth));
  }

  static Region sheets(Region region, int group) {
    return covering(region, SHEET_WIDTH, group / SHEET_WIDTH * SHEET_RUN, 1);
  }

  /** The largest box of at most so many groups that goes on after the first ones, x fastest. */
  static Region slice(Region grid, long done, long most) {
    long perPlane = (long) grid.width() * grid.height();
    int x = (int) (done % grid.width());
    int y = (int) (done % perPlane / grid.width());
    int z = (int) (done / perPlane);
    if (x == 0 && y == 0 && most >= perPlane && grid.height() <= MOST_GROUPS_DOWN) {
      long planes = Math.min(Math.min(most / perPlane, grid.depth() - z), MOST_GROUPS_DOWN);
      return new Region(0, 0, z, grid.width(), grid.height(), (int) planes);
    }
    if (x == 0 && most >= grid.width()) {
      long rows = Math.min(Math.min(most / grid.width(), grid.height() - y), MOST_GROUPS_DOWN);
      return new Region(0, y, z, grid.width(), (int) rows, 1);
    }
    return new Region(x, y, z, (int) Math.min(most, grid.width() - x), 1, 1);
  }

  static int ceilDiv(int dividend, int divisor) {
    return -Math.floorDiv(-dividend, divisor);
  }
}
