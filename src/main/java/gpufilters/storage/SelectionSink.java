package gpufilters.storage;

import gpufilters.engine.Parallel;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.image.Source;
import ij.gui.Roi;
import ij.process.ImageProcessor;
import java.awt.Rectangle;
import java.nio.Buffer;

/** Limits a result to a selection: as each plane is finished, the input goes back outside it. */
final class SelectionSink implements Sink {
  private final Sink result;
  private final Source input;
  private final PixelType type;
  private final Rectangle box;

  /** Covers the box; null for a plain rectangle. */
  private final ImageProcessor mask;

  SelectionSink(Sink result, PixelType type, Source input, Roi selection) {
    this.result = result;
    this.type = type;
    this.input = input;
    box = selection.getBounds();
    mask = selection.getMask();
  }

  @Override
  public void write(int volume, Region region, Buffer pixels) {
    result.write(volume, region, pixels);
  }

  @Override
  public void prepare(int volume, int z) {
    result.prepare(volume, z);
  }

  @Override
  public int planesAtOnce() {
    return result.planesAtOnce();
  }

  @Override
  public void finish(int volume, Region slab) {
    Parallel.forEach(slab.depth(), i -> restore(volume, slab.z() + i));
    result.finish(volume, slab);
  }

  private void restore(int volume, int z) {
    int width = input.bounds().width();
    Object stored = input.type().newArray(width);
    Object row = type == input.type() ? stored : new float[width];
    for (int y = 0; y < input.bounds().height(); y++) {
      input.read(volume, new Region(0, y, z, width, 1, 1), Pixels.wrap(stored, 0, width));
      for (int x = 0; row != stored && x < width; x++) {
        ((float[]) row)[x] = Pixels.level(stored, x);
      }
      boolean crossesBox = y >= box.y && y < box.y + box.height;
      int start = 0;
      for (int x = crossesBox ? 0 : width; x <= width; x++) {
        if (x == width || isSelected(x - box.x, y - box.y)) {
          if (x > start) {
            Region outside = new Region(start, y, z, x - start, 1, 1);
            result.write(volume, outside, Pixels.wrap(row, start, x - start));
          }
          start = x + 1;
        }
      }
    }
  }

  private boolean isSelected(int x, int y) {
    return x >= 0 && x < box.width && (mask == null || mask.getPixel(x, y) != 0);
  }
}
