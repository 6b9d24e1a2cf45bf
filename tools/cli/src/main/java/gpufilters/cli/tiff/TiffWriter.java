package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Heap;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.Tags;

/**
 * Writes an ImageJ TIFF, or an OME-TIFF of any number of images. The directories follow the pixels.
 * Above 4 GB the file is a BigTIFF, but for ImageJ's uncompressed stack: that has its first
 * directory in front, and then lists no other, as ImageJ does it.
 */
public final class TiffWriter implements Closeable {
  private static final long CLASSIC_LIMIT = 0xffff_ffffL;
  private static final int PAGE_ALIGNMENT = 4096;
  private static final int BIG_ENDIAN_MARK = 0x4d4d;

  private final Path path;
  private final boolean ome;
  private final boolean compress;
  private final long classicLimit;
  private final FileChannel file;
  private final List<PageTags> images = new ArrayList<>();
  private Output last;
  private OmeWriter xml;
  private long end = PAGE_ALIGNMENT;

  public TiffWriter(Path path, boolean ome, boolean compress) throws IOException {
    this(path, ome, compress, CLASSIC_LIMIT);
  }

  /** The limit is where offsets stop fitting into a classic TIFF. */
  TiffWriter(Path path, boolean ome, boolean compress, long classicLimit) throws IOException {
    this.path = path;
    this.ome = ome;
    this.compress = compress;
    this.classicLimit = classicLimit;
    file =
        FileChannel.open(
            path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.READ);
  }

  /** Writes an image's pixels. It takes over the input's LUTs, labels and other notes. */
  public void add(Output output, String name) throws IOException {
    ImageInfo info = output.info();
    Annotations annotations = Annotations.of(output);
    last = output;
    PageTags tags = new PageTags(info, annotations, new PlainStrips(info, 0), ome);
    long directories = tags.bytes();
    if (ome) {
      xml = xml == null ? new OmeWriter(annotations.omeXml()) : xml;
      xml.add(annotations.omeIndex(), name, info);
    } else if (info.bytes() / Strips.pages(info) > Integer.MAX_VALUE) {
      throw new FilterException(
          "A plane of over 2 GB is too large for ImageJ's TIFF. Name an output that ends in"
              + " .ome.tif or .zarr.");
    }
    if (isImageJsOwn()) {
      // Leaves room for the Info line to gain the names of the engines that ran.
      end = (described(tags, false).size() / PAGE_ALIGNMENT + 2L) * PAGE_ALIGNMENT;
    }
    if (!compress) {
      checkRoom(info.bytes() + directories);
    }
    Strips strips = compress ? new DeflatedStrips(info, end) : new PlainStrips(info, end);
    end = (strips.write(file, output) + Long.BYTES - 1) / Long.BYTES * Long.BYTES;
    images.add(new PageTags(info, annotations, strips, ome));
  }

  private boolean isImageJsOwn() {
    return !ome && !compress;
  }

  /** A file system that does not know its free space says 0. */
  private void checkRoom(long bytes) {
    long free = path.toAbsolutePath().getParent().toFile().getUsableSpace();
    if (free > 0 && free < bytes) {
      throw new FilterException(
          ("The output takes " + Heap.megabytes((double) bytes))
              + (", but the disk has only " + Heap.megabytes((double) free) + " free."));
    }
  }

  private Directory described(PageTags first, boolean big) {
    Directory directory = first.directory(0, big);
    if (ome) {
      directory.text(Tags.IMAGE_DESCRIPTION, xml.text(last.infoLine().get()));
    } else {
      first.annotations().describe(directory, last);
    }
    return directory;
  }

  /** The first bytes come last: until then, no program takes the file for a TIFF. */
  public void finish() throws IOException {
    Directory first = described(images.get(0), false);
    boolean large =
        end + first.size() + images.stream().mapToLong(PageTags::bytes).sum() > classicLimit;
    boolean big = large && !isImageJsOwn();
    long start = isImageJsOwn() ? TiffIFD.TIFF_FILE_HEADER_LENGTH : end;
    Directory pending = big ? described(images.get(0), true) : first;
    long position = start;
    for (int image = 0; image < images.size() && (big || !large); image++) {
      for (int page = image == 0 ? 1 : 0; page < Strips.pages(images.get(image).info()); page++) {
        long next = Math.max(end, position + pending.size());
        StoredPixels.write(file, position, pending.encode(position, next));
        pending = images.get(image).directory(page, big);
        position = next;
      }
    }
    StoredPixels.write(file, position, pending.encode(position, 0));
    ByteBuffer header =
        ByteBuffer.allocate(TiffIFD.sizeOfFileHeader(big)).putShort((short) BIG_ENDIAN_MARK);
    if (big) {
      header.putShort((short) 43).putShort((short) Long.BYTES).putShort((short) 0).putLong(start);
    } else {
      header.putShort((short) 42).putInt((int) start);
    }
    StoredPixels.write(file, 0, header);
    file.force(false);
    if (big && !ome) {
      last.input()
          .remarks()
          .add(
              "The compressed output is over 4 GB, so it is a BigTIFF, which ImageJ opens only with Bio-Formats.");
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
