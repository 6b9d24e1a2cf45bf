package gpufilters.imagej.stack;

import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;

/**
 * A box of an image as ImageJ keeps it: an array for each plane, channel fastest, then slice, then
 * frame. The three colours of an RGB plane count as channels, and share an array.
 */
public final class StackLayout {
  public static final int RGB = 3;

  final Region box;
  final PixelType type;
  final int colours;

  public StackLayout(Region box, PixelType type, boolean rgb) {
    this.box = box;
    this.type = type;
    colours = rgb ? RGB : 1;
  }

  /** The same kind of planes, for another box. */
  StackLayout of(Region other) {
    return new StackLayout(other, type, isRgb());
  }

  boolean isRgb() {
    return colours == RGB;
  }

  int channels() {
    return box.size(Axis.C) / colours;
  }

  public int planes() {
    return (int) (box.planes() / colours);
  }

  public long planeBytes() {
    return (long) box.width() * box.height() * (isRgb() ? Integer.BYTES : type.bytes());
  }

  /** The array that holds a region's first pixel, from 0. */
  int index(Region region) {
    return index(region, 0);
  }

  /** The array that holds one of a region's planes, counted in the order of its pixels. */
  int index(Region region, int plane) {
    int volume = plane / region.depth();
    int z = region.z() + plane % region.depth() - box.z();
    int c = region.start(Axis.C) + volume % region.size(Axis.C) - box.start(Axis.C);
    int t = region.start(Axis.T) + volume / region.size(Axis.C) - box.start(Axis.T);
    return (t * box.depth() + z) * channels() + c / colours;
  }

  /** What an array holds. */
  public Region plane(int index) {
    int position = index / channels();
    return box.with(Axis.C, box.start(Axis.C) + index % channels() * colours, colours)
        .with(Axis.Z, box.z() + position % box.depth(), 1)
        .with(Axis.T, box.start(Axis.T) + position / box.depth(), 1);
  }

  /** Where a region's colour lies in ImageJ's packed pixel. */
  static int shift(Region region) {
    return 16 - 8 * (region.start(Axis.C) % RGB);
  }

  /** Where a region's first pixel lies in its array. */
  int offset(Region region) {
    return (region.y() - box.y()) * box.width() + region.x() - box.x();
  }
}
