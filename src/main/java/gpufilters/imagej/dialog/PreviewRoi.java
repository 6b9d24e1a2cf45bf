package gpufilters.imagej.dialog;

import ij.gui.ImageCanvas;
import ij.gui.Roi;
import java.awt.Graphics;
import java.awt.Image;
import java.awt.Rectangle;

/** An overlay that covers the whole image with a picture of the same size. */
final class PreviewRoi extends Roi {
  private static final long serialVersionUID = 1L;

  private final transient Image picture;

  PreviewRoi(Image picture) {
    super(0, 0, picture.getWidth(null), picture.getHeight(null));
    this.picture = picture;
  }

  /** Scales only the visible part, where ImageJ's ImageRoi would scale it all. */
  @Override
  public void draw(Graphics graphics) {
    ImageCanvas canvas = getImage() == null ? null : getImage().getCanvas();
    if (canvas != null) {
      Rectangle visible = canvas.getSrcRect();
      double zoom = canvas.getMagnification();
      graphics.drawImage(
          picture,
          0,
          0,
          (int) Math.round(visible.width * zoom),
          (int) Math.round(visible.height * zoom),
          visible.x,
          visible.y,
          visible.x + visible.width,
          visible.y + visible.height,
          null);
    }
  }
}
