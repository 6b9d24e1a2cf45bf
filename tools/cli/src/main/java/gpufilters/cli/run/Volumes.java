package gpufilters.cli.run;

import gpufilters.cli.image.Block;
import gpufilters.cli.image.Box;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.ImageFile;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Source;
import java.nio.Buffer;
import java.util.function.Consumer;

/** An image file as the engines see it: a volume for each channel and each frame, or slice. */
final class Volumes implements Source {
  private final ImageFile file;
  private final Box whole;
  private final Dimension depth;
  private final Dimension other;
  private final float[] values;
  private volatile Consumer<Block> reader;

  /**
   * The depth is z or t.
   *
   * @param values what each level stands for, to read those as 32-bit pixels; or none
   */
  Volumes(ImageFile file, Dimension depth, float[] values) {
    this.file = file;
    this.depth = depth;
    this.values = values;
    reader = file::read;
    whole = file.info().bounds();
    other = depth == Dimension.Z ? Dimension.T : Dimension.Z;
  }

  /** Takes the file's pixels from a copy of them. */
  void readFrom(Consumer<Block> copy) {
    reader = copy;
  }

  @Override
  public PixelType type() {
    return values.length > 0 ? PixelType.FLOAT32 : file.info().type();
  }

  @Override
  public Region bounds() {
    return region(whole);
  }

  @Override
  public int volumes() {
    return whole.size(Dimension.C) * whole.size(other);
  }

  @Override
  public void read(int volume, Region region, Buffer pixels) {
    Block target = new Block(box(volume, region), pixels);
    if (values.length == 0) {
      reader.accept(target);
      return;
    }
    Block levels = Block.allocate(target.box(), file.info().type());
    reader.accept(levels);
    for (int i = 0; i < region.voxels(); i++) {
      target.set(i, values[(int) levels.get(i)]);
    }
  }

  /** The volume of a box's first pixel. */
  int volume(Box box) {
    return box.start(other) * whole.size(Dimension.C) + box.start(Dimension.C);
  }

  Region region(Box box) {
    return new Region(
        box.start(Dimension.X),
        box.start(Dimension.Y),
        box.start(depth),
        box.width(),
        box.height(),
        box.size(depth));
  }

  Box box(int volume, Region region) {
    int channels = whole.size(Dimension.C);
    return Box.PIXEL
        .with(Dimension.C, volume % channels, 1)
        .with(other, volume / channels, 1)
        .with(depth, region.z(), region.depth())
        .with(Dimension.Y, region.y(), region.height())
        .with(Dimension.X, region.x(), region.width());
  }

  /** The size of one volume. */
  Box oneVolume() {
    return box(0, bounds());
  }
}
