package gpufilters.parity;

import gpufilters.Border;
import gpufilters.image.Region;

/** A field continued without end by a border rule, worked out one bounce at a time. */
record Extended(Volume.Field inside, Region bounds, Border border, double constant)
    implements Volume.Field {
  boolean leavesOut(int x, int y, int z) {
    return border == Border.IGNORE && !isInside(x, y, z);
  }

  private boolean isInside(int x, int y, int z) {
    return Math.min(x, Math.min(y, z)) >= 0
        && x < bounds.width()
        && y < bounds.height()
        && z < bounds.depth();
  }

  @Override
  public double at(int x, int y, int z) {
    if (isInside(x, y, z)) {
      return inside.at(x, y, z);
    }
    return switch (border) {
      case ZERO, IGNORE -> 0;
      case CONSTANT -> constant;
      default ->
          inside.at(
              bringIn(x, bounds.width()), bringIn(y, bounds.height()), bringIn(z, bounds.depth()));
    };
  }

  private int bringIn(int coordinate, int length) {
    int place = length == 1 ? 0 : coordinate;
    while (place < 0 || place >= length) {
      boolean before = place < 0;
      place =
          switch (border) {
            case WRAP -> before ? place + length : place - length;
            case REFLECT -> before ? -1 - place : 2 * length - 1 - place;
            case MIRROR -> before ? -place : 2 * length - 2 - place;
            default -> before ? 0 : length - 1;
          };
    }
    return place;
  }
}
