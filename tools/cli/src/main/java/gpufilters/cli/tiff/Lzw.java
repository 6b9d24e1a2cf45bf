package gpufilters.cli.tiff;

import java.io.IOException;

/** TIFF's LZW. Every string in the table was already output, so the table points into that. */
final class Lzw {
  private static final int CLEAR = 256;
  private static final int END = 257;
  private static final int FIRST_FREE = 258;
  private static final int MIN_BITS = 9;
  private static final int MAX_BITS = 12;

  private Lzw() {}

  static byte[] decode(byte[] data, int size) throws IOException {
    if (data.length > 1 && data[0] == 0 && (data[1] & 1) == 1) {
      throw Compression.unsupported("the LZW of before 1992");
    }
    byte[] out = new byte[size];
    int[] starts = new int[1 << MAX_BITS];
    int[] lengths = new int[1 << MAX_BITS];
    int free = FIRST_FREE;
    int codeBits = MIN_BITS;
    int read = 0;
    int pending = 0;
    int pendingBits = 0;
    int written = 0;
    while (written < size) {
      while (pendingBits < codeBits && read < data.length) {
        pending = (pending << 8) | (data[read++] & 0xff);
        pendingBits += 8;
      }
      pendingBits -= codeBits;
      int code = pendingBits < 0 ? END : (pending >>> pendingBits) & ((1 << codeBits) - 1);
      if (code == CLEAR) {
        free = FIRST_FREE;
        codeBits = MIN_BITS;
        continue;
      }
      if (code == END || code >= free || (read <= 2 && written == 0)) {
        throw new IOException(code == END ? "it ends early" : "it is not TIFF 6 LZW");
      }
      int start = written;
      if (code < CLEAR) {
        out[written++] = (byte) code;
      } else {
        // Byte by byte: the newest string ends in the byte that is written first here.
        int end = written + Math.min(lengths[code], size - written);
        for (int from = starts[code]; written < end; from++) {
          out[written++] = out[from];
        }
      }
      if (free < starts.length) {
        starts[free] = start;
        lengths[free++] = written - start + 1;
      }
      if (free == 1 << codeBits && codeBits < MAX_BITS) {
        codeBits++;
      }
    }
    return out;
  }
}
