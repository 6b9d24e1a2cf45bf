package gpufilters.imagej.stack;

/** The values that are shown as black and as white. They decide the pixels of a conversion too. */
final class DisplayRange {
  static final DisplayRange BYTES = new DisplayRange(0, 255);

  final double min;
  final double max;

  DisplayRange(double min, double max) {
    this.min = min;
    this.max = max;
  }
}
