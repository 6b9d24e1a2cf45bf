package gpufilters.image;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** An axis of an image, in the order of its pixels in memory: x is the fastest. */
public enum Axis {
  X,
  Y,
  Z,
  C,
  T;

  /** The axes of a volume, which is all that a graph and an engine see. */
  public static final List<Axis> SPACE = Collections.unmodifiableList(Arrays.asList(X, Y, Z));

  /** The order in which Zarr and NumPy list them. */
  public static final List<Axis> SLOWEST_FIRST =
      Collections.unmodifiableList(Arrays.asList(T, C, Z, Y, X));
}
