package gpufilters.imagej.stack;

import gpufilters.image.Axis;
import gpufilters.image.Spacing;
import ij.measure.Calibration;

/** Steps and units that stand in one of ImageJ's calibrations. */
public interface Calibrated extends Spacing {
  Calibration calibration();

  @Override
  default double step(Axis axis) {
    Calibration own = calibration();
    return new double[] {own.pixelWidth, own.pixelHeight, own.pixelDepth, 0, own.frameInterval}
        [axis.ordinal()];
  }

  @Override
  default String unit(Axis axis) {
    Calibration own = calibration();
    return new String[] {own.getXUnit(), own.getYUnit(), own.getZUnit(), null, own.getTimeUnit()}
        [axis.ordinal()];
  }
}
