package gpufilters.imagej.builtin;

import ij.ImagePlus;
import ij.Macro;
import ij.process.ImageStatistics;

/**
 * An image's shape without its pixels. The dialog of Remove Outliers measures a plane for the end
 * of its slider, on one thread, which can take longer than our filter takes for the whole stack.
 */
final class Unmeasured extends ImagePlus {
  private final ImagePlus image;

  private Unmeasured(ImagePlus image) {
    this.image = image;
    width = image.getWidth();
    height = image.getHeight();
    roi = image.getRoi();
  }

  /** What that dialog gets: the image itself, unless a macro leaves the slider no part to play. */
  static ImagePlus forDialog(ImagePlus image) {
    String options = Macro.getOptions();
    boolean hasThreshold = options != null && Macro.getValue(options, "threshold", null) != null;
    // ImageJ casts a composite, to ask for its mode.
    return hasThreshold && !image.isComposite() && !Trial.isNeeded()
        ? new Unmeasured(image)
        : image;
  }

  @Override
  public ImageStatistics getRawStatistics() {
    return new ImageStatistics();
  }

  @Override
  public int getType() {
    return image.getType();
  }

  @Override
  public int getStackSize() {
    return image.getStackSize();
  }

  @Override
  public int getImageStackSize() {
    return image.getImageStackSize();
  }
}
