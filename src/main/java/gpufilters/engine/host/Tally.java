package gpufilters.engine.host;

import java.util.function.IntUnaryOperator;

/**
 * The keys under a window that moves over a patch. It remembers where the last answer lay, and
 * finds the next by walking from there. As a function it maps a sorted position to its key.
 */
interface Tally extends IntUnaryOperator {
  /** Takes in the voxel at this index of the patch. */
  void add(int voxel);

  /** Takes in the voxels at some offsets from one index, and drops those opposite from another. */
  void move(int[] offsets, int to, int from);
}
