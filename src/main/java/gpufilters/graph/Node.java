package gpufilters.graph;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.List;

/**
 * A volume that is defined by a step on others. A node is immutable, says what it needs of its
 * inputs, and makes any region of itself with an engine's {@link Kernels}. Nodes are equal only if
 * they are the same, and several may share an input.
 */
public abstract class Node {
  private final PixelType type;
  private final Region bounds;
  private final List<Node> inputs;
  private final Halo inputsReach;
  private final boolean inputsMixColours;

  Node(PixelType type, Region bounds, Node... inputs) {
    this.type = type;
    this.bounds = bounds;
    this.inputs = Arrays.asList(inputs);
    Halo widest = Halo.NONE;
    boolean mixes = false;
    for (Node input : inputs) {
      widest = widest.max(input.reach());
      mixes |= input.mixesColours();
    }
    inputsReach = widest;
    inputsMixColours = mixes;
  }

  public final PixelType type() {
    return type;
  }

  public final Region bounds() {
    return bounds;
  }

  final List<Node> inputs() {
    return inputs;
  }

  /** How far this step alone reads. */
  public Halo halo() {
    return Halo.NONE;
  }

  /** How far this step and all before it read in the graph's input. */
  public final Halo reach() {
    return inputsReach.plus(halo());
  }

  /** Whether this step or one before it makes a colour of an RGB pixel from the others. */
  public boolean mixesColours() {
    return inputsMixColours;
  }

  /** What a region takes of an input. Either may run past an edge, and on at the far one. */
  Region needs(int input, Region target) {
    return target;
  }

  /** Roughly the arithmetic steps per pixel on a CPU: enough to tell a tiny job from a real one. */
  double cost() {
    return 1;
  }

  /** Whether every engine gives the same bits, given the same inputs. */
  boolean isExact() {
    return true;
  }

  /** Makes a block that is exactly the target, from blocks that cover what it {@link #needs}. */
  abstract <B> B compute(Kernels<B> kernels, List<B> inputs, Region target);
}
