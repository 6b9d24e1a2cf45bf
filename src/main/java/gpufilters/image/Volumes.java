package gpufilters.image;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A box of an image as the volumes that are filtered apart. A volume's third axis is z, whichever
 * of the image's it stands for.
 */
public final class Volumes {
  private final Region box;
  private final Axis depth;
  private final Axis other;

  /**
   * @param depth z or t, for a volume of each channel and each frame or slice. Null makes one
   *     volume of all planes in ImageJ's order, so that many small ones travel together.
   */
  public Volumes(Region box, Axis depth) {
    this.box = box;
    this.depth = depth;
    other = depth == Axis.T ? Axis.Z : Axis.T;
  }

  public boolean isFlat() {
    return depth == null;
  }

  public Region box() {
    return box;
  }

  public long count() {
    return isFlat() ? 1 : (long) box.size(Axis.C) * box.size(other);
  }

  /** One of the volumes, counted with the channel fastest. */
  public Volumes only(long volume) {
    Region size = box.withSize(Axis.C, 1).withSize(other, 1);
    return isFlat() ? this : new Volumes(box.cell(size, volume), depth);
  }

  /** Where the box lies in each volume. */
  public Region target() {
    int planes = isFlat() ? (int) Math.min(box.planes(), Integer.MAX_VALUE) : box.size(depth);
    int first = isFlat() ? 0 : box.start(depth);
    return new Region(box.x(), box.y(), first, box.width(), box.height(), planes);
  }

  /**
   * The boxes of the image that a region of the only volume holds, in order. Each has one channel.
   */
  public List<Region> boxes(Region region) {
    int channels = box.size(Axis.C);
    List<Region> runs = new ArrayList<>();
    if (!isFlat()) {
      runs.add(
          box.with(Axis.X, region).with(Axis.Y, region).with(depth, region.z(), region.depth()));
      return runs;
    }
    Axis along = box.depth() > 1 ? Axis.Z : Axis.T;
    for (int plane = region.z(), length; plane < region.end(Axis.Z); plane += length) {
      int position = plane / channels;
      Region first =
          region
              .with(Axis.C, box.start(Axis.C) + plane % channels, 1)
              .with(Axis.Z, box.z() + position % box.depth(), 1)
              .with(Axis.T, box.start(Axis.T) + position / box.depth(), 1);
      int left = Math.min(region.end(Axis.Z) - plane, box.end(along) - first.start(along));
      length = channels > 1 ? 1 : left;
      runs.add(first.withSize(along, length));
    }
    return runs;
  }

  /** Hands over a block of that volume as blocks of the image. */
  public void split(Block block, Consumer<Block> taker) {
    long offset = 0;
    for (Region part : boxes(block.bounds())) {
      taker.accept(block.from(offset, part));
      offset += part.voxels();
    }
  }
}
