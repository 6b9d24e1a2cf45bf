package gpufilters.cli.image;

import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** An array whose pages are not its planes, such as one with the channels on its last axis. */
public final class Transposed extends ImageFile {
  private final ImageFile pages;
  private final Arrangement arrangement;
  private final int[] strides = new int[Axis.values().length];

  /**
   * Closes the pages when it is closed.
   *
   * @param pages the file's pages as slices, with their samples as channels
   * @param page the axes of one of those
   */
  public Transposed(ImageFile pages, List<Dimension> page, Arrangement arrangement) {
    super(describe(pages.info(), arrangement.bounds()), arrangement.page(), pages.remarks());
    this.pages = pages;
    this.arrangement = arrangement;
    for (int i = 0; i < page.size(); i++) {
      char letter = page.get(i).letter();
      Axis own = letter == 'X' ? Axis.X : letter == 'Y' ? Axis.Y : Axis.C;
      strides[own.ordinal()] = arrangement.stride(i);
    }
  }

  private static ImageInfo describe(ImageInfo pages, Region bounds) {
    return new ImageInfo(
        bounds, pages.type(), pages.signed(), false, pages.calibration(), List.of());
  }

  @Override
  public StoredType storedType() {
    return pages.storedType();
  }

  @Override
  protected ByteBuffer decode(Region chunk) throws IOException {
    Region box = pages.bounds().with(Axis.Z, arrangement.pageOf(chunk), 1);
    Block page = Block.allocate(box, type());
    pages.decodeInto(page);
    ByteBuffer bytes = ByteBuffer.allocate((int) chunkBytes());
    Block target = new Block(chunk, type().view(bytes));
    int from = 0;
    for (int sample = 0; sample < box.size(Axis.C); sample++) {
      for (int y = 0; y < box.height(); y++) {
        int row = sample * strides[Axis.C.ordinal()] + y * strides[Axis.Y.ordinal()];
        for (int x = 0; x < box.width(); x++) {
          target.set(row + x * strides[Axis.X.ordinal()], page.get(from++));
        }
      }
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    super.close();
    pages.close();
  }
}
