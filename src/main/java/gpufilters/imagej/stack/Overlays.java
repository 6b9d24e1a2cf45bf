package gpufilters.imagej.stack;

import ij.ImagePlus;
import ij.gui.Overlay;
import ij.gui.Roi;

/** Copies an image's overlay for its result, as ImageJ's Duplicate does. */
final class Overlays {
  private Overlays() {}

  /**
   * Null if the image shows none.
   *
   * @param split how many channels each plane becomes
   */
  static Overlay copy(ImagePlus image, boolean currentPlaneOnly, int split) {
    if (image.getOverlay() == null || image.getHideOverlay()) {
      return null;
    }
    Overlay copy = image.getOverlay().duplicate();
    if (currentPlaneOnly && image.isHyperStack()) {
      copy.crop(image.getC(), image.getC(), image.getZ(), image.getZ(), image.getT(), image.getT());
    } else if (currentPlaneOnly && image.getStackSize() > 1) {
      copy.crop(image.getCurrentSlice(), image.getCurrentSlice());
    }
    for (int i = 0; split > 1 && i < copy.size(); i++) {
      showInAllChannels(copy.get(i), currentPlaneOnly ? null : image);
    }
    return copy;
  }

  /** The stack is null if one plane is left of it. */
  private static void showInAllChannels(Roi item, ImagePlus stack) {
    if (stack == null) {
      item.setPosition(0);
    } else if (item.hasHyperStackPosition()) {
      item.setPosition(0, item.getZPosition(), item.getTPosition());
    } else if (item.getPosition() > 0 && item.getPosition() <= stack.getStackSize()) {
      int[] position = stack.convertIndexToPosition(item.getPosition());
      item.setPosition(0, position[1], position[2]);
    }
  }
}
