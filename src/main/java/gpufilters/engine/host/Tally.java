package gpufilters.engine.host;

/**
 * The levels under a window that moves over a {@link PaddedPatch}. It remembers where the last
 * answer lay, and finds the next by walking from there.
 */
interface Tally {
  /** Empties the window, for a patch whose levels run from 0 to this one. */
  void clear(int highestLevel);

  /** Takes in the voxel at this index of the patch. */
  void add(int voxel);

  /** Takes in the voxels at some offsets from one index, and drops those opposite from another. */
  void move(int[] offsets, int to, int from);

  /** The level at a sorted position in the window. */
  int levelAt(int position);
}
