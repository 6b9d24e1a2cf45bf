package gpufilters.cli.image;

/** The axes of an image file, from the slowest in memory to the fastest. */
public enum Dimension {
  T,
  C,
  Z,
  Y,
  X
}
