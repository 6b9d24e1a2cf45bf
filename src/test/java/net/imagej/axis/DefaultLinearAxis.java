package net.imagej.axis;

public record DefaultLinearAxis(Axes.AxisType type, String unit, double scale, double origin)
    implements LinearAxis {
  @Override
  public double calibratedValue(double position) {
    return origin + scale * position;
  }
}
