package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.Region;

/** An immutable box of finite weights, centred on the element at half its size, rounded down. */
public final class Mask {
  private final Region bounds;
  private final float[] weights;

  /** The weights come with x fastest and z slowest. */
  public Mask(int width, int height, int depth, float[] weights) {
    bounds = Region.ofSize(width, height, depth);
    if (weights.length == 0 || weights.length != bounds.voxels()) {
      throw new IllegalArgumentException(weights.length + " weights for a mask of " + bounds);
    }
    this.weights = weights.clone();
  }

  public int size(Axis axis) {
    return bounds.size(axis);
  }

  /** The index of the weight that lies on the output pixel. */
  public int centre(Axis axis) {
    return size(axis) / 2;
  }

  public int count() {
    return weights.length;
  }

  public float weight(int x, int y, int z) {
    return weights[(z * bounds.height() + y) * bounds.width() + x];
  }

  public float[] weights() {
    return weights.clone();
  }

  /** The mask reversed on every axis. */
  public Mask flipped() {
    float[] reversed = new float[weights.length];
    for (int i = 0; i < reversed.length; i++) {
      reversed[i] = weights[weights.length - 1 - i];
    }
    return new Mask(bounds.width(), bounds.height(), bounds.depth(), reversed);
  }
}
