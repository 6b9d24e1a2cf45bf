package gpufilters.cli.tiff;

import gpufilters.FilterException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import net.algart.matrices.tiff.tags.TagTypes;

/** The tags of one page, written big-endian with their long values right behind them. */
final class Directory {
  private final boolean big;
  private final Map<Integer, Entry> entries = new TreeMap<>();

  Directory(boolean big) {
    this.big = big;
  }

  void bytes(int tag, byte[] values) {
    entries.put(tag, new Entry(TagTypes.BYTE, values.length, ByteBuffer.wrap(values)));
  }

  void text(int tag, String text) {
    byte[] bytes = (text + '\0').getBytes(StandardCharsets.UTF_8);
    entries.put(tag, new Entry(TagTypes.ASCII, bytes.length, ByteBuffer.wrap(bytes)));
  }

  void shorts(int tag, int... values) {
    numbers(tag, TagTypes.SHORT, Arrays.stream(values).asLongStream().toArray());
  }

  void longs(int tag, long... values) {
    numbers(tag, TagTypes.LONG, values);
  }

  void offsets(int tag, long... values) {
    numbers(tag, big ? TagTypes.LONG8 : TagTypes.LONG, values);
  }

  private void numbers(int tag, int type, long[] values) {
    int size = TagTypes.sizeOfType(type);
    ByteBuffer bytes = ByteBuffer.allocate(size * values.length);
    Arrays.stream(values).forEach(value -> put(bytes, value, size));
    entries.put(tag, new Entry(type, values.length, bytes));
  }

  /** The pixels per unit, as the fraction that gives back the pixel's size most nearly. */
  void resolution(int tag, double pixelSize) {
    if (Math.max(pixelSize, 1 / pixelSize) > Integer.MAX_VALUE) {
      throw new FilterException(
          "A TIFF cannot hold a pixel size of "
              + pixelSize
              + ". Give the input a unit that suits it, or name an output that ends in .zarr.");
    }
    double scale = Math.pow(10, Math.floor(Math.log10(Integer.MAX_VALUE / Math.max(1, pixelSize))));
    long pixels = (long) Math.max(1, scale);
    long length = Math.round(pixelSize * pixels);
    if (length / (double) pixels != pixelSize && pixelSize < 1) {
      length = (long) Math.max(1, Math.floor(pixelSize * Integer.MAX_VALUE));
      pixels = Math.min(Math.round(length / pixelSize), Integer.MAX_VALUE);
    }
    ByteBuffer bytes = ByteBuffer.allocate(2 * Integer.BYTES);
    entries.put(
        tag, new Entry(TagTypes.RATIONAL, 1, bytes.putInt((int) pixels).putInt((int) length)));
  }

  int size() {
    return tableBytes() + entries.values().stream().mapToInt(this::bytesOutsideTable).sum();
  }

  private int tableBytes() {
    return (big ? Long.BYTES : Short.BYTES) + entries.size() * (4 + 2 * wordBytes()) + wordBytes();
  }

  private int bytesOutsideTable(Entry entry) {
    int length = entry.values().capacity();
    return length <= wordBytes() ? 0 : length + length % 2;
  }

  private int wordBytes() {
    return big ? Long.BYTES : Integer.BYTES;
  }

  /** The bytes for a place in the file; next is the place of the next directory, or 0. */
  byte[] encode(long position, long next) {
    ByteBuffer out = ByteBuffer.allocate(size());
    put(out, entries.size(), big ? Long.BYTES : Short.BYTES);
    int outside = tableBytes();
    for (Map.Entry<Integer, Entry> tag : entries.entrySet()) {
      Entry entry = tag.getValue();
      out.putShort(tag.getKey().shortValue()).putShort((short) entry.type());
      put(out, entry.count(), wordBytes());
      if (bytesOutsideTable(entry) == 0) {
        out.put(Arrays.copyOf(entry.values().array(), wordBytes()));
      } else {
        put(out, position + outside, wordBytes());
        out.put(outside, entry.values().array());
        outside += bytesOutsideTable(entry);
      }
    }
    put(out, next, wordBytes());
    return out.array();
  }

  private static void put(ByteBuffer out, long value, int bytes) {
    for (int i = bytes - 1; i >= 0; i--) {
      out.put((byte) (value >> (Byte.SIZE * i)));
    }
  }

  private record Entry(int type, int count, ByteBuffer values) {}
}
