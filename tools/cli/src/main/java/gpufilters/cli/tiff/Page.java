package gpufilters.cli.tiff;

import static gpufilters.image.Axis.C;
import static gpufilters.image.Axis.X;
import static gpufilters.image.Axis.Y;

import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.Tags;

/** One page of a TIFF file: where its tiles lie, and how they become pixels. */
final class Page {
  private static final int JPEG_TABLES = 347;

  private final Path file;
  private final PageLayout layout;
  private final long[] offsets;
  private final long[] lengths;
  private final byte[] jpegTables;

  /** How far this page lies behind the one that the offsets are for. */
  private final long shift;

  private Page(
      Path file, PageLayout layout, long[] offsets, long[] lengths, byte[] jpegTables, long shift) {
    this.file = file;
    this.layout = layout;
    this.offsets = offsets;
    this.lengths = lengths;
    this.jpegTables = jpegTables;
    this.shift = shift;
  }

  static Page of(Path file, long fileLength, TiffIFD tags) throws IOException {
    PageLayout layout = PageLayout.of(tags);
    long[] offsets = tags.getTileOrStripOffsets();
    boolean raw = layout.compression() == Compression.NONE;
    // As ImageJ does, this goes by the image's size where the only strip has no length.
    long[] lengths =
        raw && !layout.tiled() && layout.tileCount() == 1 && !isCounted(tags)
            ? new long[] {layout.pageBytes()}
            : tags.getTileOrStripByteCounts();
    if (Math.min(offsets.length, lengths.length) < layout.tileCount()) {
      throw new FilterException("The TIFF header lists too few strips or tiles for its size.");
    }
    long stored = 0;
    for (int i = 0; i < layout.tileCount(); i++) {
      if (offsets[i] <= 0 || lengths[i] <= 0 || offsets[i] >= fileLength) {
        throw StoredPixels.cutShort();
      }
      if (lengths[i] > fileLength - offsets[i] && !raw) {
        throw StoredPixels.cutShort();
      }
      stored += Math.min(lengths[i], fileLength - offsets[i]);
    }
    if (raw && stored < layout.pageBytes()) {
      throw StoredPixels.cutShort();
    }
    return new Page(file, layout, offsets, lengths, TiffFile.bytes(tags, JPEG_TABLES), 0);
  }

  private static boolean isCounted(TiffIFD tags) throws IOException {
    long[] lengths = tags.getLongArray(Tags.STRIP_BYTE_COUNTS);
    return lengths != null && lengths.length > 0 && lengths[0] > 0;
  }

  Path file() {
    return file;
  }

  PageLayout layout() {
    return layout;
  }

  byte[] jpegTables() {
    return jpegTables;
  }

  /** Whether other planes can follow this one without directories of their own. */
  boolean isBare() {
    return layout.compression() == Compression.NONE && !layout.tiled();
  }

  /** How many such planes the file has room for, this one included. */
  long room() throws IOException {
    return isBare() ? (Files.size(file) - offsets[0]) / layout.pageBytes() : 1;
  }

  /** This page and those that follow it without gaps. */
  List<Page> extendedTo(int count) throws IOException {
    if (room() < count) {
      throw StoredPixels.cutShort();
    }
    return IntStream.range(0, count)
        .mapToObj(i -> new Page(file, layout, offsets, lengths, jpegTables, i * layout.pageBytes()))
        .toList();
  }

  /** The pixels of a tile, or of some rows, sample after sample and in the type for filtering. */
  ByteBuffer read(FileChannel channel, Region wanted) throws IOException {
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
      if (layout.compression() == Compression.NONE) {
        if (lengths[tile] < (long) (skippedRows + rows) * rowBytes) {
          throw StoredPixels.cutShort();
        }
        StoredPixels.read(channel, offsets[tile] + shift + (long) skippedRows * rowBytes, target);
        reverseIfStated(target);
      } else {
        target.put(
            decompress(channel, tile, layout.storedRows(y)),
            skippedRows * rowBytes,
            target.limit());
      }
      y += rows;
    }
    layout.predictor().undo(bytes, layout);
    byte[] samples = layout.isPacked() ? unpacked(bytes) : bytes;
    return layout
        .stored()
        .converted(
            ByteBuffer.wrap(StoredPixels.separate(samples, wanted.size(C), layout.stored().bytes()))
                .order(layout.order()));
  }

  private byte[] decompress(FileChannel channel, int tile, int rows) throws IOException {
    Region size = Region.ofSize(layout.tileWidth(), rows, layout.samplesPerTile());
    if (lengths[tile]
        > FileLimits.storedBytes(FileLimits.chunkBytes(size, layout.stored().bytes()))) {
      throw new FilterException("A strip or tile is far longer than its pixels can be.");
    }
    byte[] data = StoredPixels.read(channel, offsets[tile], (int) lengths[tile]);
    if (layout.compression() != Compression.JPEG) {
      reverseIfStated(ByteBuffer.wrap(data));
    }
    return layout.compression().decode(data, this, rows);
  }

  private void reverseIfStated(ByteBuffer bytes) {
    for (int i = 0; layout.reversedBits() && i < bytes.limit(); i++) {
      bytes.put(i, (byte) (Integer.reverse(bytes.get(i)) >>> 24));
    }
  }

  /** Packed samples have their highest bit first, and each row starts with a new byte. */
  private byte[] unpacked(byte[] rows) {
    int rowBytes = (int) layout.rowBytes();
    int count = layout.tileWidth() * layout.samplesPerTile();
    byte[] samples = new byte[rows.length / rowBytes * count * layout.stored().bytes()];
    ByteBuffer out = ByteBuffer.wrap(samples).order(layout.order());
    for (int row = 0; row < rows.length; row += rowBytes) {
      int next = row;
      int pending = 0;
      int pendingBits = 0;
      for (int i = 0; i < count; i++) {
        for (; pendingBits < layout.bits(); pendingBits += Byte.SIZE) {
          pending = (pending << Byte.SIZE) | (rows[next++] & 0xff);
        }
        pendingBits -= layout.bits();
        int value = (pending >>> pendingBits) & ((1 << layout.bits()) - 1);
        if (layout.bits() < Byte.SIZE) {
          out.put((byte) value);
        } else {
          out.putShort((short) value);
        }
      }
    }
    return samples;
  }
}
