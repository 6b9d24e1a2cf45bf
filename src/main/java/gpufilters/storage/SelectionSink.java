package gpufilters.storage;

import gpufilters.engine.Parallel;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import java.nio.Buffer;

/** Passes on the selected pixels only, to a sink whose planes start as copies of the input. */
final class SelectionSink implements Sink {
  private final Sink result;
  private final Region covered;
  private final SelectedArea selection;

  /** The result's planes hold only the covered part of the image's. */
  SelectionSink(Sink result, Region covered, SelectedArea selection) {
    this.result = result;
    this.covered = covered;
    this.selection = selection;
  }

  @Override
  public void write(int volume, Region region, Buffer pixels) {
    // A small selection is a single tile, whose thread would otherwise copy every plane.
    Parallel.forEach(region.depth(), i -> prepare(volume, region.z() + i));
    if (selection.fillsBox()) {
      result.write(volume, shifted(region), pixels);
      return;
    }
    int position = pixels.position();
    for (int z = region.z(); z < region.z() + region.depth(); z++) {
      for (int y = region.y(); y < region.y() + region.height(); y++) {
        writeRow(volume, new Region(region.x(), y, z, region.width(), 1, 1), pixels, position);
        position += region.width();
      }
    }
    pixels.position(position);
  }

  private void writeRow(int volume, Region row, Buffer pixels, int position) {
    int start = 0;
    for (int i = 0; i <= row.width(); i++) {
      if (i == row.width() || !selection.contains(row.x() + i, row.y())) {
        if (i > start) {
          pixels.position(position + start);
          result.write(volume, shifted(row.with(Axis.X, row.x() + start, i - start)), pixels);
        }
        start = i + 1;
      }
    }
  }

  private Region shifted(Region region) {
    return region
        .with(Axis.X, region.x() - covered.x(), region.width())
        .with(Axis.Y, region.y() - covered.y(), region.height());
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
    result.finish(volume, slab);
  }
}
