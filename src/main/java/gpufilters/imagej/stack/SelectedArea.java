package gpufilters.imagej.stack;

import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Region;
import ij.gui.Roi;
import ij.process.ImageProcessor;
import java.awt.Rectangle;
import java.util.function.Consumer;

/** The pixels of each plane that an area selection holds. */
final class SelectedArea {
  private final Rectangle bounds;
  private final Rectangle inImage;

  /** Covers the bounds; null for a plain rectangle. */
  private final ImageProcessor mask;

  SelectedArea(Roi selection, int width, int height) {
    this(selection.getBounds(), selection.getMask(), width, height);
  }

  SelectedArea(Rectangle bounds, ImageProcessor mask, int width, int height) {
    this.bounds = bounds;
    inImage = bounds.intersection(new Rectangle(width, height));
    this.mask = mask;
  }

  boolean isEmpty() {
    return inImage.isEmpty();
  }

  /** The part of a box around the selected pixels. It has at least one pixel in each plane. */
  Region within(Region box) {
    Rectangle area = isEmpty() ? new Rectangle(1, 1) : inImage;
    return box.with(Axis.X, area.x, area.width).with(Axis.Y, area.y, area.height);
  }

  /** Hands over the selected parts of a plane's block that lies {@link #within} the selection. */
  void forEachPart(Block plane, Consumer<Block> taker) {
    if (mask == null && !isEmpty()) {
      taker.accept(plane);
      return;
    }
    Region box = plane.bounds();
    for (int y = box.y(); !isEmpty() && y < box.end(Axis.Y); y++) {
      int start = box.x();
      for (int x = start; x <= box.end(Axis.X); x++) {
        if (x == box.end(Axis.X) || mask.getPixel(x - bounds.x, y - bounds.y) == 0) {
          if (x > start) {
            Region run = box.with(Axis.Y, y, 1).with(Axis.X, start, x - start);
            taker.accept(plane.from(box.offset(run), run));
          }
          start = x + 1;
        }
      }
    }
  }
}
