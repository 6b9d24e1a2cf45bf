package gpufilters.cli.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.luben.zstd.ZstdCompressCtx;
import com.scalableminds.bloscjava.Blosc;
import gpufilters.FilterException;
import gpufilters.cli.image.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;

/**
 * What turns a chunk's pixels into stored bytes: a byte order, then perhaps a compressor, then
 * perhaps a checksum.
 *
 * @param compressor its name, or empty
 */
record Codecs(ByteOrder order, String compressor, JsonNode settings, boolean checksum) {
  private static final List<String> COMPRESSORS = List.of("", "blosc", "zstd", "gzip", "zlib");
  private static final int BLOSC_HEADER_BYTES = 16;
  private static final int BUFFER_BYTES = 1 << 16;

  Codecs {
    if (!COMPRESSORS.contains(compressor)) {
      throw unsupported(compressor);
    }
    String inner = settings.path("cname").asText("lz4");
    if (compressor.equals("blosc") && Blosc.Compressor.fromString(inner) == null) {
      throw unsupported("blosc with " + inner);
    }
  }

  /** From the list of a Zarr v3 array. */
  static Codecs of(JsonNode list) {
    if (!name(list.path(0)).equals("bytes")) {
      throw unsupported(name(list.path(0)));
    }
    boolean big = list.get(0).path("configuration").path("endian").asText().equals("big");
    boolean checksum = name(list.get(list.size() - 1)).equals("crc32c");
    int compressors = list.size() - (checksum ? 2 : 1);
    if (compressors > 1) {
      throw unsupported(name(list.get(1)) + " followed by " + name(list.get(2)));
    }
    return new Codecs(
        big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
        compressors == 1 ? name(list.get(1)) : "",
        list.path(1).path("configuration"),
        checksum);
  }

  static String name(JsonNode extension) {
    return extension.isTextual() ? extension.asText() : extension.path("name").asText("(none)");
  }

  static FilterException unsupported(String name) {
    return new FilterException(
        "The array uses the codec "
            + name
            + ". Only Blosc, Zstd, gzip, zlib, CRC32C and sharding can be read.");
  }

  /** Exactly so many bytes, or an IOException that says what is wrong. */
  ByteBuffer decode(byte[] stored, int size) throws IOException {
    byte[] data = stored;
    if (checksum) {
      data = Arrays.copyOf(stored, Math.max(0, stored.length - Integer.BYTES));
      if (!Arrays.equals(withChecksum(data), stored)) {
        throw new IOException("its checksum is wrong");
      }
    }
    byte[] decoded =
        switch (compressor) {
          case "blosc" -> unblosc(data, size);
          case "zstd" -> Streams.ZSTD.decode(data, size);
          case "gzip" -> Streams.GZIP.decode(data, size);
          case "zlib" -> Streams.ZLIB.decode(data, size);
          default -> data;
        };
    if (decoded == null || decoded.length != size) {
      throw new IOException("it does not hold " + size + " bytes");
    }
    return ByteBuffer.wrap(decoded).order(order);
  }

  /** The native code trusts the lengths in the header, so they are checked first. */
  private static byte[] unblosc(byte[] data, int size) throws IOException {
    ByteBuffer header = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    if (data.length < BLOSC_HEADER_BYTES
        || header.getInt(4) != size
        || header.getInt(12) != data.length) {
      throw new IOException("its Blosc header does not match its length");
    }
    try {
      return Blosc.decompress(data);
    } catch (RuntimeException e) {
      throw new IOException("Blosc cannot unpack it", e);
    }
  }

  byte[] encode(byte[] pixels, int pixelBytes) throws IOException {
    byte[] data =
        switch (compressor) {
          case "blosc" -> blosc(pixels, pixelBytes);
          case "zstd" -> zstd(pixels);
          case "gzip", "zlib" -> deflate(pixels);
          default -> pixels;
        };
    return checksum ? withChecksum(data) : data;
  }

  private byte[] blosc(byte[] pixels, int pixelBytes) {
    Blosc.Shuffle shuffle =
        switch (settings.path("shuffle").asText()) {
          case "0", "noshuffle" -> Blosc.Shuffle.NO_SHUFFLE;
          case "2", "bitshuffle" -> Blosc.Shuffle.BIT_SHUFFLE;
          default -> Blosc.Shuffle.BYTE_SHUFFLE;
        };
    return Blosc.compress(
        pixels,
        pixelBytes,
        Blosc.Compressor.fromString(settings.path("cname").asText("lz4")),
        Math.max(0, Math.min(settings.path("clevel").asInt(5), 9)),
        shuffle);
  }

  private byte[] zstd(byte[] pixels) {
    try (ZstdCompressCtx context = new ZstdCompressCtx()) {
      context.setLevel(settings.path("level").asInt());
      context.setChecksum(settings.path("checksum").asBoolean());
      return context.compress(pixels);
    }
  }

  private byte[] deflate(byte[] pixels) throws IOException {
    int level = settings.path("level").asInt(Deflater.DEFAULT_COMPRESSION);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(level);
    try (OutputStream out =
        compressor.equals("gzip")
            ? new Gzip(packed, level)
            : new DeflaterOutputStream(packed, deflater, BUFFER_BYTES)) {
      out.write(pixels);
    } finally {
      deflater.end();
    }
    return packed.toByteArray();
  }

  private static byte[] withChecksum(byte[] data) {
    CRC32C checksum = new CRC32C();
    checksum.update(data);
    return ByteBuffer.allocate(data.length + Integer.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(data)
        .putInt((int) checksum.getValue())
        .array();
  }

  private static final class Gzip extends GZIPOutputStream {
    Gzip(OutputStream out, int level) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(level);
    }
  }
}
