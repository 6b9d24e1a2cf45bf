package gpufilters.imagej.stack;

import gpufilters.image.Axis;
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
   * @param projected the axis that becomes one plane, or null
   */
  static Overlay copy(ImagePlus image, boolean currentPlaneOnly, int split, Axis projected) {
    if (image.getOverlay() == null || image.getHideOverlay()) {
      return null;
    }
    Overlay copy = image.getOverlay().duplicate();
    if (currentPlaneOnly && image.isHyperStack()) {
      copy.crop(image.getC(), image.getC(), image.getZ(), image.getZ(), image.getT(), image.getT());
    } else if (currentPlaneOnly && image.getStackSize() > 1) {
      copy.crop(image.getCurrentSlice(), image.getCurrentSlice());
    }
    for (int i = 0; (split > 1 || projected != null) && i < copy.size(); i++) {
      spread(copy.get(i), currentPlaneOnly ? null : image, split > 1, projected);
    }
    return copy;
  }

  /** Shows an item all along the axes that have changed. The stack is null if one plane is left. */
  private static void spread(Roi item, ImagePlus stack, boolean overChannels, Axis projected) {
    int[] place = {item.getCPosition(), item.getZPosition(), item.getTPosition()};
    if (stack != null && !item.hasHyperStackPosition()) {
      if (item.getPosition() < 1 || item.getPosition() > stack.getStackSize()) {
        return;
      }
      place = stack.convertIndexToPosition(item.getPosition());
    }
    if (stack == null || (projected != null && stack.getNDimensions() == 3)) {
      item.setPosition(0);
    } else {
      item.setPosition(
          overChannels ? 0 : place[0],
          projected == Axis.Z ? 0 : place[1],
          projected == Axis.T ? 0 : place[2]);
    }
  }
}
