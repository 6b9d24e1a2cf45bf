package gpufilters.image;

/** An axis of a volume. Pixels lie in memory with x fastest and z slowest. */
public enum Axis {
  X,
  Y,
  Z
}
