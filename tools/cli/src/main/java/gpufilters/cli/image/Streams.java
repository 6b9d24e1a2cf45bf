package gpufilters.cli.image;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** The compressed streams that TIFF and Zarr share. */
public enum Streams {
  ZLIB,
  GZIP,
  ZSTD;

  private static final int BUFFER_BYTES = 1 << 16;

  /** Up to one byte more than expected, so that a checksum is reached and a surplus shows. */
  public byte[] decode(byte[] data, int expected) throws IOException {
    InputStream bytes = new ByteArrayInputStream(data);
    Inflater inflater = new Inflater();
    try (InputStream in =
        switch (this) {
          case ZLIB -> new InflaterInputStream(bytes, inflater, BUFFER_BYTES);
          case GZIP -> new GZIPInputStream(bytes, BUFFER_BYTES);
          case ZSTD -> new ZstdInputStreamNoFinalizer(bytes, RecyclingBufferPool.INSTANCE);
        }) {
      byte[] decoded = new byte[expected];
      int count = in.readNBytes(decoded, 0, expected);
      if (in.read() >= 0) {
        count++;
      }
      return count == expected ? decoded : Arrays.copyOf(decoded, count);
    } finally {
      inflater.end();
    }
  }
}
