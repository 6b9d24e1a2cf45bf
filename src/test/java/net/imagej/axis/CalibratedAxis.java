package net.imagej.axis;

/** Says what a dimension is, and where its pixels lie. */
public interface CalibratedAxis {
  Axes.AxisType type();

  String unit();

  double calibratedValue(double position);

  default double averageScale(double from, double to) {
    return (calibratedValue(to) - calibratedValue(from)) / (to - from);
  }
}
