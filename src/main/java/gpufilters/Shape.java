package gpufilters;

/** The window of a box or rank filter. */
public enum Shape {
  /** 2r+1 pixels on each axis. */
  SQUARE,
  /** The window of ImageJ's 2D Mean and Median; an ellipsoid once it has a radius in z. */
  DISC,
  /** The window of ImageJ's 3D filters. */
  ELLIPSOID
}
