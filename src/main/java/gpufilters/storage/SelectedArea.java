package gpufilters.storage;

import gpufilters.image.Region;
import ij.gui.Roi;
import ij.process.ImageProcessor;
import java.awt.Rectangle;

/** The pixels of each plane that an area selection holds. */
final class SelectedArea {
  private final Rectangle bounds;
  private final Rectangle inImage;

  /** Covers the bounds; null for a plain rectangle. */
  private final ImageProcessor mask;

  SelectedArea(Roi selection, int width, int height) {
    bounds = selection.getBounds();
    inImage = bounds.intersection(new Rectangle(width, height));
    mask = selection.getMask();
  }

  boolean isEmpty() {
    return inImage.isEmpty();
  }

  /** The box around the selected pixels, through this many planes. It has at least one pixel. */
  Region box(int depth) {
    return isEmpty()
        ? Region.ofSize(1, 1, depth)
        : new Region(inImage.x, inImage.y, 0, inImage.width, inImage.height, depth);
  }

  /** Whether all pixels of the box are selected. */
  boolean fillsBox() {
    return mask == null && !isEmpty();
  }

  boolean contains(int x, int y) {
    return inImage.contains(x, y)
        && (mask == null || mask.getPixel(x - bounds.x, y - bounds.y) != 0);
  }
}
