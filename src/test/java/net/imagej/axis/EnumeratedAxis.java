package net.imagej.axis;

/** An axis with a coordinate for each pixel, as an xarray may have. */
public record EnumeratedAxis(Axes.AxisType type, String unit, double[] values)
    implements CalibratedAxis {
  @Override
  public double calibratedValue(double position) {
    return values[(int) Math.min(position, values.length - 1)];
  }
}
