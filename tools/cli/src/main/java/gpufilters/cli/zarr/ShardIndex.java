package gpufilters.cli.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import gpufilters.FilterException;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** Where in a shard each of its chunks lies. */
record ShardIndex(Format format, ByteBuffer entries) {
  private static final int ENTRY_BYTES = 2 * Long.BYTES;
  private static final int MAX_CHUNKS = 1 << 20;
  private static final long MISSING = -1;

  static ShardIndex empty(Format format) {
    byte[] entries = new byte[format.chunks() * ENTRY_BYTES];
    Arrays.fill(entries, (byte) MISSING);
    return new ShardIndex(format, ByteBuffer.wrap(entries).order(format.codecs().order()));
  }

  static ShardIndex read(Format format, FileChannel shard) throws IOException {
    if (shard.size() < format.bytes()) {
      throw new IOException("it is shorter than its index");
    }
    long position = format.atStart() ? 0 : shard.size() - format.bytes();
    byte[] stored = StoredPixels.read(shard, position, format.bytes());
    return new ShardIndex(format, format.codecs().decode(stored, format.chunks() * ENTRY_BYTES));
  }

  @SuppressWarnings("ByteBufferBackingArray") // The entries are a whole array.
  byte[] encode() throws IOException {
    return format.codecs().encode(entries.array(), Long.BYTES);
  }

  boolean has(Region chunk) {
    return offset(chunk) != MISSING || length(chunk) != MISSING;
  }

  long offset(Region chunk) {
    return entries.getLong(entry(chunk));
  }

  long length(Region chunk) {
    return entries.getLong(entry(chunk) + Long.BYTES);
  }

  void put(Region chunk, long offset, long length) {
    entries.putLong(entry(chunk), offset).putLong(entry(chunk) + Long.BYTES, length);
  }

  private int entry(Region chunk) {
    int index = 0;
    for (Axis axis : Axis.SLOWEST_FIRST) {
      int shard = format.shard().size(axis);
      index = index * (shard / chunk.size(axis)) + chunk.start(axis) % shard / chunk.size(axis);
    }
    return index * ENTRY_BYTES;
  }

  /** How an array stores the index of each shard. */
  record Format(Region shard, int chunks, Codecs codecs, boolean atStart) {
    static Format of(JsonNode settings, Region shard, Region chunk) {
      double chunks = 1;
      for (Axis axis : Axis.SLOWEST_FIRST) {
        if (shard.size(axis) % chunk.size(axis) != 0) {
          throw new FilterException("The shard shape is no multiple of the chunk shape.");
        }
        chunks *= (double) shard.size(axis) / chunk.size(axis);
      }
      if (chunks > MAX_CHUNKS) {
        throw new FilterException("A shard has over " + MAX_CHUNKS + " chunks, the limit.");
      }
      Codecs codecs = Codecs.of(settings.path("index_codecs"));
      if (!codecs.compressor().isEmpty()) {
        throw Codecs.unsupported(codecs.compressor() + " for the shard index");
      }
      boolean atStart = settings.path("index_location").asText().equals("start");
      return new Format(shard, (int) chunks, codecs, atStart);
    }

    int bytes() {
      return chunks * ENTRY_BYTES + (codecs.checksum() ? Integer.BYTES : 0);
    }
  }
}
