package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.List;

/**
 * ImageJ's Z Project, one slab at a time. The node is the running totals once some more planes are
 * added to earlier totals, in order, so that no bit depends on where the slabs are cut.
 */
public final class Projection extends Node {
  /** How the planes become one. */
  public enum Method {
    MAX,
    MIN,
    MEAN,
    SUM;

    public PixelType resultType(PixelType planes) {
      return this == SUM ? PixelType.FLOAT32 : planes;
    }

    /** ImageJ's mean of floats adds in double, and leaves NaN out. All else is in float. */
    boolean isWide(PixelType planes) {
      return this == MEAN && !planes.isInteger();
    }

    /** How many floats each pixel's total takes. */
    public int words(PixelType planes) {
      return isWide(planes) ? COUNT + 1 : 1;
    }
  }

  /** A wide total is a double's bits in three floats, this many in each, and then a count. */
  public static final int WORD_BITS = 22;

  public static final int COUNT = 3;

  public final Method method;
  public final int firstPlane;
  public final int planes;
  private final PixelType planeType;

  /** The totals are those of {@link #start}, or of the slab before. */
  public Projection(Node input, Method method, Region slab, Block totals) {
    super(
        PixelType.FLOAT32,
        input.bounds().with(Axis.Z, totals.bounds()),
        input,
        new Input(input.bounds(), totals));
    this.method = method;
    firstPlane = slab.z();
    planes = slab.depth();
    planeType = input.type();
  }

  /** The totals of no planes, with one plane for each word. */
  public static Block start(Method method, PixelType planes, Region slab) {
    Region box = slab.with(Axis.Z, 0, method.words(planes));
    float[] totals = new float[Math.toIntExact(box.voxels())];
    Arrays.fill(
        totals,
        method == Method.MAX ? -Float.MAX_VALUE : method == Method.MIN ? Float.MAX_VALUE : 0);
    return Block.wrap(box, totals);
  }

  /** The projection, from the totals of all its planes. A signed sum loses the levels' offset. */
  public Block finish(Block totals, int count, boolean isSigned) {
    Block result = Block.allocate(totals.bounds().plane(0), method.resultType(planeType));
    int area = (int) result.bounds().voxels();
    for (int i = 0; i < area; i++) {
      float total = totals.get(i);
      if (isWide()) {
        double sum = join(total, totals.get(i + area), totals.get(i + 2 * area));
        total = (float) (sum / totals.get(i + COUNT * area));
      } else if (method == Method.MEAN) {
        total /= count;
      } else if (method == Method.SUM && isSigned && planeType.isInteger()) {
        total += (float) (count * (double) Short.MIN_VALUE);
      }
      result.set(i, result.type().isInteger() ? (int) (total + 0.5f) : total);
    }
    return result;
  }

  /** The sum of a wide total, from its lowest word on. */
  public static double join(float low, float middle, float high) {
    return Double.longBitsToDouble(
        (long) low | ((long) middle << WORD_BITS) | ((long) high << (2 * WORD_BITS)));
  }

  public boolean isWide() {
    return method.isWide(planeType);
  }

  @Override
  Region needs(int input, Region target) {
    return input == 0 ? target.with(Axis.Z, firstPlane, planes) : target;
  }

  @Override
  <B> B compute(Kernels<B> kernels, List<B> inputs, Region target) {
    return kernels.project(inputs.get(0), inputs.get(1), this, target);
  }
}
