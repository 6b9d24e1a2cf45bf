package net.imagej.axis;

/** An axis with even steps. */
public interface LinearAxis extends CalibratedAxis {
  double scale();
}
