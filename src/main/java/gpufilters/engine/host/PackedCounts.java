package gpufilters.engine.host;

/**
 * A histogram of three levels in one long, for binary images and flat areas. In memory, each count
 * would have to wait for the one before, because nearly all go to the same bin.
 */
final class PackedCounts implements Tally {
  private static final int LEVELS = 3;
  private static final int BITS = Long.SIZE / LEVELS;
  private static final int LARGEST_COUNT = (1 << BITS) - 1;

  private final int[] levels;
  private long counts;

  PackedCounts(int[] levels) {
    this.levels = levels;
  }

  static boolean holds(int highestLevel, long windowVoxels) {
    return highestLevel < LEVELS && windowVoxels <= LARGEST_COUNT;
  }

  @Override
  public void clear(int highestLevel) {
    counts = 0;
  }

  @Override
  public void add(int voxel) {
    counts += 1L << (BITS * levels[voxel]);
  }

  @Override
  public void move(int[] offsets, int to, int from) {
    long change = 0;
    for (int offset : offsets) {
      change += (1L << (BITS * levels[to + offset])) - (1L << (BITS * levels[from - offset]));
    }
    counts += change;
  }

  @Override
  public int levelAt(int position) {
    int lowest = (int) counts & LARGEST_COUNT;
    int middle = (int) (counts >>> BITS) & LARGEST_COUNT;
    return ((lowest - 1 - position) >>> 31) + ((lowest + middle - 1 - position) >>> 31);
  }
}
