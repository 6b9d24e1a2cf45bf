package gpufilters.cli.picture;

import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.measure.Calibration;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A PGM or PPM file, binary or plain. Values are kept as stored, whatever the stated maximum. */
public final class Netpbm extends ImageFile {
  private final Path path;
  private final boolean plain;
  private final int maxValue;
  private final long firstPixel;

  private Netpbm(Path path, ImageInfo info, boolean plain, int maxValue, long firstPixel) {
    super(info, plain ? info.bounds() : band(info));
    this.path = path;
    this.plain = plain;
    this.maxValue = maxValue;
    this.firstPixel = firstPixel;
  }

  public static Netpbm open(Path path) throws IOException {
    try (Numbers header = new Numbers(path, 1)) {
      long kind = header.next();
      if (kind != 2 && kind != 3 && kind != 5 && kind != 6) {
        throw new FilterException("This is a P" + kind + " file; only PGM and PPM can be read.");
      }
      int width = FileLimits.side(header.next(), "the width");
      int height = FileLimits.side(header.next(), "the height");
      int maxValue = FileLimits.side(header.next(), "the largest value");
      if (maxValue > PixelType.UINT16.maxLevel()) {
        throw new FilterException("The header's largest value is over 65535.");
      }
      PixelType type = maxValue > PixelType.UINT8.maxLevel() ? PixelType.UINT16 : PixelType.UINT8;
      ImageInfo info =
          ImageInfo.ofPicture(width, height, kind % 3 == 0 ? 3 : 1, type, new Calibration());
      boolean plain = kind <= 3;
      long surplus = Files.size(path) - header.position - info.bytes();
      if (surplus < (plain ? -1 : 0)) {
        throw StoredPixels.cutShort();
      }
      if (!plain && surplus > 0) {
        throw new FilterException(
            "The file is longer than its header says: it holds several images, or its line ends"
                + " were changed.");
      }
      return new Netpbm(path, info, plain, maxValue, header.position);
    }
  }

  private static Region band(ImageInfo info) {
    long rows = Math.max(1, CHUNK_BYTES / (info.bytes() / info.size(Axis.Y)));
    return info.bounds().withSize(Axis.Y, (int) Math.min(rows, info.size(Axis.Y)));
  }

  @Override
  protected ByteBuffer decode(Region chunk) throws IOException {
    byte[] bytes = new byte[(int) chunkBytes()];
    int rowBytes = bytes.length / chunk.height();
    if (plain) {
      parse(ByteBuffer.wrap(bytes));
    } else {
      try (FileChannel file = FileChannel.open(path)) {
        long position = firstPixel + (long) chunk.start(Axis.Y) * rowBytes;
        int stored = chunk.intersect(bounds()).height() * rowBytes;
        StoredPixels.read(file, position, ByteBuffer.wrap(bytes, 0, stored));
      }
    }
    return ByteBuffer.wrap(StoredPixels.separate(bytes, chunk.size(Axis.C), type().bytes()));
  }

  private void parse(ByteBuffer target) throws IOException {
    try (Numbers numbers = new Numbers(path, firstPixel)) {
      while (target.hasRemaining()) {
        long value = numbers.next();
        if (value > maxValue) {
          throw new FilterException("The value " + value + " is over the header's largest value.");
        }
        if (type() == PixelType.UINT16) {
          target.put((byte) (value >> 8));
        }
        target.put((byte) value);
      }
      if (numbers.skipSpace() >= 0) {
        throw new FilterException(
            "The file is longer than its header says. If it holds several images, split it.");
      }
    }
  }

  /** Whole numbers between white space and comments. */
  private static final class Numbers extends FilterInputStream {
    private static final long SATURATED = 1L << 56;

    private long position;

    Numbers(Path path, long position) throws IOException {
      super(new BufferedInputStream(Files.newInputStream(path)));
      in.skipNBytes(position);
      this.position = position;
    }

    /** Returns the next other character, or -1 at the end. */
    int skipSpace() throws IOException {
      int character = nextCharacter();
      while (Character.isWhitespace(character)) {
        character = nextCharacter();
      }
      return character;
    }

    /** Also takes the one character that ends the number. */
    long next() throws IOException {
      int character = skipSpace();
      if (character < 0) {
        throw StoredPixels.cutShort();
      }
      long value = 0;
      while (character >= 0 && !Character.isWhitespace(character)) {
        if (character < '0' || character > '9') {
          throw new FilterException("Byte " + position + " should be part of a whole number.");
        }
        value = Math.min(value * 10 + (character - '0'), SATURATED);
        character = nextCharacter();
      }
      return value;
    }

    private int nextCharacter() throws IOException {
      boolean comment = false;
      int character;
      do {
        character = in.read();
        position++;
        comment |= character == '#';
      } while (comment && character >= 0 && character != '\n' && character != '\r');
      return character;
    }
  }
}
