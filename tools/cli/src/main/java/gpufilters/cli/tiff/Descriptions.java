package gpufilters.cli.tiff;

import gpufilters.cli.image.StoredPixels;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.Tags;

/**
 * The descriptions of a page. tifffile and Micro-Manager may write that tag twice, with the axes in
 * either, and the library keeps only one.
 */
final class Descriptions {
  private Descriptions() {}

  /** The library has read the directory at this offset, so its table lies inside the file. */
  static List<String> read(FileChannel file, long offset, TiffIFD tags) throws IOException {
    int word = tags.isBigTiff() ? Long.BYTES : Integer.BYTES;
    int countBytes = tags.isBigTiff() ? Long.BYTES : Short.BYTES;
    int entryBytes = 4 + 2 * word;
    long count = number(bytes(file, offset, countBytes, tags), 0, countBytes);
    ByteBuffer table = bytes(file, offset + countBytes, count * entryBytes, tags);
    List<String> texts = new ArrayList<>();
    for (int at = 0; at < table.limit(); at += entryBytes) {
      if (table.getChar(at) == Tags.IMAGE_DESCRIPTION) {
        long length = number(table, at + 4, word);
        long start =
            length <= word
                ? offset + countBytes + at + 4 + word
                : number(table, at + 4 + word, word);
        if (length > 0 && start > 0 && length <= file.size() - start) {
          String text = StandardCharsets.UTF_8.decode(bytes(file, start, length, tags)).toString();
          Stream.of(text.split("\0", -1)).filter(part -> !part.isBlank()).forEach(texts::add);
        }
      }
    }
    return texts;
  }

  private static ByteBuffer bytes(FileChannel file, long start, long length, TiffIFD tags)
      throws IOException {
    return ByteBuffer.wrap(StoredPixels.read(file, start, Math.toIntExact(length)))
        .order(tags.getByteOrder());
  }

  private static long number(ByteBuffer bytes, int at, int size) {
    return switch (size) {
      case Short.BYTES -> bytes.getChar(at);
      case Integer.BYTES -> Integer.toUnsignedLong(bytes.getInt(at));
      default -> bytes.getLong(at);
    };
  }
}
