package gpufilters.cli.tiff;

import static gpufilters.image.Axis.C;
import static gpufilters.image.Axis.T;
import static gpufilters.image.Axis.X;
import static gpufilters.image.Axis.Y;
import static gpufilters.image.Axis.Z;

import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A TIFF, BigTIFF or OME-TIFF file, or one of ImageJ's stacks. */
public final class TiffImage extends ImageFile {
  private final Pages pages;
  private final PageLayout layout;
  private final Annotations annotations;
  private final Stacking stacking;
  private final FileChannel file;

  private TiffImage(Path path, Pages pages, Annotations annotations, Stacking stacking)
      throws IOException {
    super(stacking.describe(pages.layout()), chunkOf(pages.layout()));
    this.pages = pages;
    layout = pages.layout();
    this.annotations = annotations;
    this.stacking = stacking;
    file = FileChannel.open(path);
  }

  public static TiffImage open(Path path) throws IOException {
    Pages pages = new Pages(path);
    Annotations annotations = new Annotations(pages.first());
    return new TiffImage(path, pages, annotations, annotations.stacking(pages));
  }

  /** Thin strips are read several at a time, and thick ones in parts unless they are compressed. */
  private static Region chunkOf(PageLayout layout) {
    int step = layout.compression() == Compression.NONE ? 1 : layout.tileHeight();
    long steps = Math.max(1, CHUNK_BYTES / layout.rowBytes() / step);
    int rows = layout.tiled() ? layout.tileHeight() : (int) Math.min(steps * step, layout.height());
    return Region.ofSize(layout.tileWidth(), rows, 1, layout.samplesPerTile(), 1);
  }

  @Override
  public boolean hasInvertedLut() {
    return !isRgb() && annotations.hasInvertedLut();
  }

  Annotations annotations() {
    return annotations;
  }

  @Override
  protected ByteBuffer decode(Region wanted) throws IOException {
    int plane =
        (wanted.start(T) * stacking.slices() + wanted.start(Z)) * stacking.channels()
            + wanted.start(C) / layout.samples();
    int page = stacking.pageOf().applyAsInt(plane);
    int rowBytes = (int) layout.rowBytes();
    byte[] bytes = new byte[wanted.height() * rowBytes];
    int end = Math.min(wanted.end(Y), layout.height());
    int y = wanted.start(Y);
    while (y < end) {
      int tile = (int) layout.tileIndex(wanted.start(X), y, wanted.start(C) % layout.samples());
      int skippedRows = y % layout.tileHeight();
      int rows = Math.min(end - y, layout.tileHeight() - skippedRows);
      ByteBuffer target =
          ByteBuffer.wrap(bytes).slice((y - wanted.start(Y)) * rowBytes, rows * rowBytes);
      long offset = pages.offset(page, tile);
      long length = pages.length(page, tile);
      if (layout.compression() == Compression.NONE) {
        if (length < (long) (skippedRows + rows) * rowBytes) {
          throw StoredPixels.cutShort();
        }
        StoredPixels.read(file, offset + (long) skippedRows * rowBytes, target);
      } else {
        target.put(decompress(offset, length, layout.storedRows(y) * rowBytes), 0, target.limit());
      }
      y += rows;
    }
    layout.predictor().undo(bytes, layout);
    return ByteBuffer.wrap(StoredPixels.separate(bytes, wanted.size(C), layout.type().bytes()))
        .order(layout.order());
  }

  private byte[] decompress(long offset, long length, int size) throws IOException {
    if (length > FileLimits.storedBytes(size)) {
      throw new FilterException("A strip or tile is far longer than its pixels can be.");
    }
    return layout.compression().decode(StoredPixels.read(file, offset, (int) length), size);
  }

  @Override
  public void close() throws IOException {
    super.close();
    file.close();
  }
}
