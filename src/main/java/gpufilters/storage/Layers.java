package gpufilters.storage;

import gpufilters.image.Region;
import gpufilters.options.VolumeLayout;

/**
 * How an image's planes reach an engine. A grey plane is one layer and an RGB plane is three, and
 * the layers form the volumes. So a 2D filter takes all colours of all planes in one pass.
 */
final class Layers {
  static final int RGB = 3;

  private final Region bounds;
  private final VolumeLayout layout;
  private final int colours;

  Layers(int width, int height, VolumeLayout layout, int colours) {
    bounds = Region.ofSize(width, height, layout.depth());
    this.layout = layout;
    this.colours = colours;
  }

  /** The same layers, each a plane of its own, as in the 32-bit result of an RGB image. */
  Layers unpacked() {
    return new Layers(bounds.width(), bounds.height(), layout, 1);
  }

  /** The same layers, cut to the size of a box. */
  Layers cropped(Region box) {
    return new Layers(box.width(), box.height(), layout, colours);
  }

  Region bounds() {
    return bounds;
  }

  VolumeLayout layout() {
    return layout;
  }

  boolean isRgb() {
    return colours == RGB;
  }

  int planes() {
    return layout.volumes() * layout.depth() / colours;
  }

  int planePixels() {
    return bounds.width() * bounds.height();
  }

  /** How many neighbouring layers of a volume share a plane. */
  int perPlane() {
    return layout.volumes() == 1 ? colours : 1;
  }

  /** How many neighbouring volumes share their planes: the colours, under a 3D filter. */
  int volumesPerPlane() {
    return colours / perPlane();
  }

  int plane(int volume, int z) {
    return layout.plane(volume, z) / colours;
  }

  /** Where a layer's colour lies in ImageJ's packed pixel. */
  int shift(int volume, int z) {
    return 16 - 8 * (layout.plane(volume, z) % colours);
  }
}
