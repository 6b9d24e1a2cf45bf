package gpufilters.cli.image;

import gpufilters.FilterException;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Region;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** Pixels as files store them. */
public final class StoredPixels {
  /** The JDK keeps a native buffer per thread, as large as its largest transfer. */
  private static final int TRANSFER_BYTES = 1 << 20;

  private static final int RUN_PIXELS = 1 << 17;

  private StoredPixels() {}

  /** Moves a run to or from a file. Its pixels are the buffer's, up to the limit. */
  public interface Transfer {
    void move(Block run, ByteBuffer bytes) throws IOException;
  }

  /** Visits the parts of a box that lie unbroken in a file of the image's rows. */
  public static void forEachRun(Region box, ImageInfo image, ByteOrder order, Transfer transfer) {
    Region size = box.plane(0).runs(box.width() == image.size(Axis.X) ? RUN_PIXELS : box.width());
    ByteBuffer bytes = ByteBuffer.allocate((int) size.voxels() * image.type().bytes()).order(order);
    try {
      for (long i = 0; i < box.cellCount(size); i++) {
        Region run = box.cell(size, i);
        bytes.limit((int) run.voxels() * image.type().bytes());
        transfer.move(new Block(run, image.type().view(bytes)), bytes);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Turns signed 16-bit values into ImageJ's levels, which are 32768 higher, or back. */
  public static void flipIfSigned(boolean signed, ByteBuffer shorts) {
    int highByte = shorts.order() == ByteOrder.BIG_ENDIAN ? 0 : 1;
    for (int i = highByte; signed && i < shorts.limit(); i += 2) {
      shorts.put(i, (byte) (shorts.get(i) ^ 0x80));
    }
  }

  /** Turns RGBRGB into RRGGBB. */
  public static byte[] separate(byte[] interleaved, int channels, int sampleBytes) {
    if (channels == 1) {
      return interleaved;
    }
    byte[] separate = new byte[interleaved.length];
    int to = 0;
    for (int channel = 0; channel < channels; channel++) {
      for (int at = channel * sampleBytes; at < interleaved.length; at += channels * sampleBytes) {
        for (int i = 0; i < sampleBytes; i++) {
          separate[to++] = interleaved[at + i];
        }
      }
    }
    return separate;
  }

  /** Fills a buffer, from its start to its limit, from a place in a file. */
  public static void read(FileChannel file, long position, ByteBuffer target) throws IOException {
    int done = 0;
    while (done < target.limit()) {
      int read = file.read(nextPart(target, done), position + done);
      if (read < 0) {
        throw cutShort();
      }
      done += read;
    }
  }

  public static byte[] read(FileChannel file, long position, int count) throws IOException {
    byte[] bytes = new byte[count];
    read(file, position, ByteBuffer.wrap(bytes));
    return bytes;
  }

  /** Writes a buffer, from its start to its limit, to a place in a file. */
  public static void write(FileChannel file, long position, ByteBuffer bytes) throws IOException {
    int done = 0;
    while (done < bytes.limit()) {
      done += file.write(nextPart(bytes, done), position + done);
    }
  }

  public static void write(FileChannel file, long position, byte[] bytes) throws IOException {
    write(file, position, ByteBuffer.wrap(bytes));
  }

  private static ByteBuffer nextPart(ByteBuffer bytes, int done) {
    return bytes.slice(done, Math.min(bytes.limit() - done, TRANSFER_BYTES));
  }

  public static FilterException cutShort() {
    return new FilterException(
        "The file ends before its pixels do: it is damaged, or still being copied.");
  }
}
