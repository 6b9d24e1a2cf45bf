package gpufilters.cli.tiff;

import static gpufilters.image.Axis.C;
import static gpufilters.image.Axis.T;
import static gpufilters.image.Axis.X;
import static gpufilters.image.Axis.Y;
import static gpufilters.image.Axis.Z;

import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.PixelType;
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
  private final ImageInfo info;
  private final Region chunk;
  private final FileChannel file;

  public TiffImage(Path path) throws IOException {
    pages = new Pages(path);
    layout = pages.layout();
    annotations = new Annotations(pages.first());
    if (layout.photometric() == PageLayout.PALETTE) {
      annotations.refuseIndexedColour();
    }
    if (OmeXml.isOme(annotations.description())) {
      stacking = OmeDescription.read(annotations.description(), pages);
    } else if (annotations.imagej().isPresent()) {
      stacking = annotations.imagej().stacking(pages, annotations.tags());
    } else {
      stacking = PlainDescription.read(annotations.description(), pages);
    }
    int channels = FileLimits.side((long) stacking.channels() * layout.samples(), "the channels");
    boolean rgb =
        layout.photometric() == PageLayout.RGB
            && layout.samples() == 3
            && layout.type() == PixelType.UINT8;
    info =
        new ImageInfo(
            Region.ofSize(
                layout.width(), layout.height(), stacking.slices(), channels, stacking.frames()),
            layout.type(),
            layout.signed(),
            rgb,
            stacking.calibration(),
            stacking.looks());
    chunk = Region.ofSize(layout.tileWidth(), chunkRows(), 1, layout.samplesPerTile(), 1);
    FileLimits.chunkBytes(chunk, layout.type().bytes());
    file = FileChannel.open(path);
  }

  /** Thin strips are read several at a time, and thick ones in parts unless they are compressed. */
  private int chunkRows() {
    if (layout.tiled()) {
      return layout.tileHeight();
    }
    int step = layout.compression() == Compression.NONE ? 1 : layout.tileHeight();
    long steps = Math.max(1, CHUNK_BYTES / layout.rowBytes() / step);
    return (int) Math.min(steps * step, layout.height());
  }

  @Override
  public boolean hasInvertedLut() {
    return !isRgb() && annotations.hasInvertedLut();
  }

  @Override
  public ImageInfo info() {
    return info;
  }

  @Override
  public Region chunk() {
    return chunk;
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
      int at = (y - wanted.start(Y)) * rowBytes;
      long offset = pages.offset(page, tile);
      long length = pages.length(page, tile);
      if (layout.compression() == Compression.NONE) {
        if (length < (long) (skippedRows + rows) * rowBytes) {
          throw StoredPixels.cutShort();
        }
        StoredPixels.read(file, offset + (long) skippedRows * rowBytes, bytes, at, rows * rowBytes);
      } else {
        System.arraycopy(
            decompress(offset, length, layout.storedRows(y) * rowBytes),
            0,
            bytes,
            at,
            rows * rowBytes);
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
