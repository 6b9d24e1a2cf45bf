package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.Region;

/** An immutable box of finite weights, centred on the element at half its size, rounded down. */
public final class Mask {
  private final Region bounds;
  private final float[] weights;
  private final double sum;
  private final double magnitude;
  private final double norm;
  private final double smallest;
  private final double largest;
  private final double opposed;
  private final boolean whole;
  private final Octaves octaves;

  /** The weights come with x fastest and z slowest. */
  public Mask(int width, int height, int depth, float[] weights) {
    bounds = Region.ofSize(width, height, depth);
    if (weights.length == 0 || weights.length != bounds.voxels()) {
      throw new IllegalArgumentException(weights.length + " weights for a mask of " + bounds);
    }
    this.weights = weights.clone();
    double total = 0;
    double squares = 0;
    double negative = 0;
    double positive = 0;
    double least = Double.POSITIVE_INFINITY;
    double most = 0;
    boolean allWhole = true;
    for (float weight : this.weights) {
      total += weight;
      squares += (double) weight * weight;
      negative -= Math.min(weight, 0);
      positive += Math.max(weight, 0);
      least = weight == 0 ? least : Math.min(least, Math.abs(weight));
      most = Math.max(most, Math.abs(weight));
      allWhole &= weight == Math.rint(weight);
    }
    sum = total;
    magnitude = negative + positive;
    norm = Math.sqrt(squares);
    smallest = least;
    largest = most;
    opposed = Math.min(negative, positive);
    whole = allWhole;
    octaves = new Octaves(this.weights);
  }

  public Region bounds() {
    return bounds;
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

  /** By its place among the {@link #weights}. */
  public float weight(int index) {
    return weights[index];
  }

  public float[] weights() {
    return weights.clone();
  }

  double sum() {
    return sum;
  }

  /** The sum of the weights without their signs. */
  double magnitude() {
    return magnitude;
  }

  /** The root of the sum of the weights' squares. */
  public double norm() {
    return norm;
  }

  /** The smallest weight that is not 0, without its sign. */
  public double smallest() {
    return smallest;
  }

  /** The largest weight without its sign. */
  public double largest() {
    return largest;
  }

  boolean isWhole() {
    return whole;
  }

  public boolean hasBothSigns() {
    return opposed > 0;
  }

  /** The sum of the positive or of the negative weights, whichever is smaller without its sign. */
  double opposed() {
    return opposed;
  }

  public Octaves octaves() {
    return octaves;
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
