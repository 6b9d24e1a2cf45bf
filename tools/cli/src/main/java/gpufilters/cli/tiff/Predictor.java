package gpufilters.cli.tiff;

import gpufilters.FilterException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The differencing that a TIFF writer may apply to each row before it compresses. */
enum Predictor {
  NONE,
  HORIZONTAL,
  FLOATING_POINT;

  static Predictor of(int code) {
    return switch (code) {
      case 1 -> NONE;
      case 2 -> HORIZONTAL;
      case 3 -> FLOATING_POINT;
      default -> throw new FilterException("The TIFF predictor " + code + " cannot be read.");
    };
  }

  void undo(byte[] rows, PageLayout layout) {
    int rowBytes = (int) layout.rowBytes();
    int sampleBytes = layout.stored().bytes();
    ByteBuffer bytes = ByteBuffer.wrap(rows).order(layout.order());
    for (int row = 0; this != NONE && row < rows.length; row += rowBytes) {
      if (this == HORIZONTAL) {
        accumulate(bytes, row, row + rowBytes, sampleBytes, layout.samplesPerTile());
      } else {
        accumulate(bytes, row, row + rowBytes, 1, layout.samplesPerTile());
        gather(bytes, row, rowBytes / sampleBytes, sampleBytes);
      }
    }
  }

  private static void accumulate(ByteBuffer bytes, int from, int to, int size, int samples) {
    int back = size * samples;
    for (int at = from + back; at < to; at += size) {
      switch (size) {
        case 1 -> bytes.put(at, (byte) (bytes.get(at) + bytes.get(at - back)));
        case 2 -> bytes.putShort(at, (short) (bytes.getShort(at) + bytes.getShort(at - back)));
        case 8 -> bytes.putLong(at, bytes.getLong(at) + bytes.getLong(at - back));
        default -> bytes.putInt(at, bytes.getInt(at) + bytes.getInt(at - back));
      }
    }
  }

  /** A row holds the highest bytes of all its values first, whatever the file's byte order. */
  private static void gather(ByteBuffer bytes, int from, int count, int size) {
    byte[] byRank = new byte[count * size];
    bytes.get(from, byRank);
    for (int rank = 0; rank < size; rank++) {
      int place = bytes.order() == ByteOrder.BIG_ENDIAN ? rank : size - 1 - rank;
      for (int i = 0; i < count; i++) {
        bytes.put(from + i * size + place, byRank[rank * count + i]);
      }
    }
  }
}
