package gpufilters.cli.tiff;

import gpufilters.cli.image.StoredPixels;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import net.algart.matrices.tiff.TiffIFD;

/**
 * One TIFF file that is being written. The directories follow the pixels. Above 4 GB it is a
 * BigTIFF, but for ImageJ's uncompressed stack: that has its first directory in front, and then
 * lists no other, as ImageJ does it.
 */
final class OutputFile implements Closeable {
  private static final int PAGE_ALIGNMENT = 4096;
  private static final int BIG_ENDIAN_MARK = 0x4d4d;

  private final Path path;
  private final List<Listed> pages = new ArrayList<>();
  private final AtomicLong end = new AtomicLong(TiffIFD.BIG_TIFF_FILE_HEADER_LENGTH);
  private long directoryBytes;
  private boolean leadsWithDirectory;

  /** Null for a file of a set, which is open only while it is written: there may be very many. */
  private final FileChannel held;

  private record Listed(PageTags tags, int page) {}

  interface Work {
    void on(FileChannel file) throws IOException;
  }

  OutputFile(Path path, boolean staysOpen) throws IOException {
    this.path = Files.createFile(path);
    held = staysOpen ? open() : null;
  }

  private FileChannel open() throws IOException {
    return FileChannel.open(path, StandardOpenOption.WRITE, StandardOpenOption.READ);
  }

  void use(Work work) {
    try (FileChannel own = held == null ? open() : null) {
      work.on(held == null ? own : held);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Keeps the start for a directory, and for its Info line to gain the engines' names. */
  void leadWith(Directory first) {
    leadsWithDirectory = true;
    end.set((first.size() / PAGE_ALIGNMENT + 2L) * PAGE_ALIGNMENT);
  }

  /** Returns where so many bytes of pixels go. */
  long reserve(long bytes) {
    return end.getAndAdd(bytes);
  }

  /**
   * Returns the page's number in this file. Its directory takes so many bytes in a classic TIFF.
   */
  int list(PageTags tags, int page, int bytes) {
    pages.add(new Listed(tags, page));
    directoryBytes += bytes;
    return pages.size() - 1;
  }

  boolean isEmpty() {
    return pages.isEmpty();
  }

  /**
   * Tells whether this became a BigTIFF.
   *
   * @param describer adds what the first directory says of the whole file
   * @param classicLimit where offsets stop fitting into a classic TIFF
   */
  boolean finish(Consumer<Directory> describer, long classicLimit) {
    long behind = end.get() + end.get() % 2;
    Directory classic = directory(0, false);
    describer.accept(classic);
    boolean large = behind + classic.size() + directoryBytes > classicLimit;
    boolean big = large && !leadsWithDirectory;
    Directory first = big ? directory(0, true) : classic;
    if (big) {
      describer.accept(first);
    }
    int listed = large && !big ? 1 : pages.size();
    long start = leadsWithDirectory ? TiffIFD.TIFF_FILE_HEADER_LENGTH : behind;
    use(
        file -> {
          long position = start;
          for (int page = 0; page < listed; page++) {
            Directory directory = page == 0 ? first : directory(page, big);
            long next = Math.max(behind, position + directory.size());
            StoredPixels.write(
                file, position, directory.encode(position, page + 1 < listed ? next : 0));
            position = next;
          }
          // These bytes come last: until then, no program takes the file for a TIFF.
          StoredPixels.write(file, 0, header(big, start));
          file.force(false);
        });
    return big;
  }

  private Directory directory(int page, boolean big) {
    return pages.get(page).tags().directory(pages.get(page).page(), big);
  }

  private static ByteBuffer header(boolean big, long firstDirectory) {
    ByteBuffer header =
        ByteBuffer.allocate(TiffIFD.sizeOfFileHeader(big)).putShort((short) BIG_ENDIAN_MARK);
    return big
        ? header
            .putShort((short) 43)
            .putShort((short) Long.BYTES)
            .putShort((short) 0)
            .putLong(firstDirectory)
        : header.putShort((short) 42).putInt((int) firstDirectory);
  }

  @Override
  public void close() throws IOException {
    if (held != null) {
      held.close();
    }
  }
}
