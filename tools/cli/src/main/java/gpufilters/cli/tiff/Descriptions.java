package gpufilters.cli.tiff;

import gpufilters.cli.image.StoredPixels;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.algart.matrices.tiff.tags.Tags;

/**
 * The descriptions of a file's pages. tifffile and Micro-Manager may write that tag twice, with the
 * axes in either, and the library keeps only one.
 */
final class Descriptions {
  private static final int BIG_TIFF = 43;
  private static final int MOST_TAGS = 1 << 16;

  private final FileChannel file;
  private final ByteOrder order;
  private final int word;

  Descriptions(FileChannel file) throws IOException {
    this.file = file;
    order =
        StoredPixels.read(file, 0, 1)[0] == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    word = bytes(2, Short.BYTES).getChar() == BIG_TIFF ? Long.BYTES : Integer.BYTES;
  }

  /** This is quick however many pages there are. */
  static List<String> ofFirstPage(Path path) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      Descriptions all = new Descriptions(file);
      return all.at(number(all.bytes(all.word, all.word), 0, all.word));
    }
  }

  /** Those of the directory at this offset. */
  List<String> at(long offset) throws IOException {
    int countBytes = word == Long.BYTES ? Long.BYTES : Short.BYTES;
    int entryBytes = 4 + 2 * word;
    long count = number(bytes(offset, countBytes), 0, countBytes);
    ByteBuffer table = bytes(offset + countBytes, Math.min(count, MOST_TAGS) * entryBytes);
    List<String> texts = new ArrayList<>();
    for (int at = 0; at < table.limit(); at += entryBytes) {
      if (table.getChar(at) == Tags.IMAGE_DESCRIPTION) {
        long length = number(table, at + 4, word);
        long start =
            length <= word
                ? offset + countBytes + at + 4 + word
                : number(table, at + 4 + word, word);
        String text = StandardCharsets.UTF_8.decode(bytes(start, length)).toString();
        Stream.of(text.split("\0", -1)).filter(part -> !part.isBlank()).forEach(texts::add);
      }
    }
    return texts;
  }

  private ByteBuffer bytes(long start, long length) throws IOException {
    if (start < 0 || length < 0 || length > Math.min(file.size() - start, Integer.MAX_VALUE)) {
      throw TiffFile.cutShort(null);
    }
    return ByteBuffer.wrap(StoredPixels.read(file, start, (int) length)).order(order);
  }

  private static long number(ByteBuffer bytes, int at, int size) {
    return switch (size) {
      case Short.BYTES -> bytes.getChar(at);
      case Integer.BYTES -> Integer.toUnsignedLong(bytes.getInt(at));
      default -> bytes.getLong(at);
    };
  }
}
