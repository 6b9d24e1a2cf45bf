package gpufilters.cli.tiff;

import gpufilters.FilterException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.algart.matrices.tiff.TiffException;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.TiffOpenMode;
import net.algart.matrices.tiff.TiffReader;
import net.algart.matrices.tiff.tags.Tags;
import org.scijava.io.handle.FileHandle;
import org.scijava.io.location.FileLocation;

/** The directories of one TIFF file. A page that cannot be read fails only when it is asked for. */
final class TiffFile {
  private static final int PREVIEW_OR_MASK = 0b101;
  private static final int SUB_DIRECTORIES = 330;

  private final Path path;
  private final List<Entry> entries = new ArrayList<>();
  private TiffIFD first;
  private List<String> descriptions;

  /** The note is tifffile's, or empty. */
  private record Entry(Page page, FilterException failure, boolean preview, String note) {}

  private TiffFile(Path path) {
    this.path = path;
  }

  static TiffFile read(Path path) throws IOException {
    return new TiffFile(path).load();
  }

  private TiffFile load() throws IOException {
    try (FileHandle handle = new FileHandle(new FileLocation(path.toFile()));
        FileChannel file = FileChannel.open(path)) {
      handle.setMode("r");
      TiffReader reader = new TiffReader(handle, TiffOpenMode.VALID_TIFF);
      long length = file.size();
      Descriptions all = new Descriptions(file);
      for (long offset : reader.readIFDOffsets()) {
        TiffIFD tags = reader.readIFDAt(offset);
        boolean preview = (tags.optLong(Tags.NEW_SUBFILE_TYPE, 0) & PREVIEW_OR_MASK) != 0;
        boolean leads = first == null || (!preview && entries.stream().allMatch(Entry::preview));
        List<String> texts =
            leads || descriptions.size() > 1
                ? all.at(offset)
                : List.of(text(tags, Tags.IMAGE_DESCRIPTION));
        if (leads) {
          // A preview in front may have the only description.
          descriptions = first == null || !texts.isEmpty() ? texts : descriptions;
          first = tags;
        }
        add(tags, length, preview, texts.stream().filter(ShapeNote::isOne).findFirst().orElse(""));
      }
    } catch (TiffException | IllegalArgumentException e) {
      throw damaged(e);
    } catch (EOFException e) {
      throw cutShort(e);
    }
    if (entries.isEmpty()) {
      throw new FilterException("The TIFF file has no pages.");
    }
    return this;
  }

  private void add(TiffIFD tags, long length, boolean preview, String note) throws IOException {
    try {
      entries.add(new Entry(Page.of(path, length, tags), null, preview, note));
    } catch (FilterException e) {
      entries.add(new Entry(null, e, preview, note));
    } catch (TiffException | IllegalArgumentException e) {
      entries.add(new Entry(null, damaged(e), preview, note));
    }
  }

  /** The cause may be null. */
  static FilterException cutShort(Exception cause) {
    return new FilterException(
        "The TIFF header is cut short: the file is damaged, or still being copied.", cause);
  }

  private static FilterException damaged(Exception cause) {
    return new FilterException(
        "The TIFF header is damaged or cut short: " + cause.getMessage(), cause);
  }

  /** Empty if the tag is missing. */
  static String text(TiffIFD tags, int tag) {
    Object value = tags.get(tag);
    if (value instanceof String[] lines) {
      return String.join("\n", lines);
    }
    return value instanceof String text
        ? text
        : new String(bytes(tags, tag), StandardCharsets.ISO_8859_1);
  }

  /** Empty if the tag is missing. The library widens unsigned bytes. */
  static byte[] bytes(TiffIFD tags, int tag) {
    if (tags.get(tag) instanceof short[] wide) {
      byte[] bytes = new byte[wide.length];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) wide[i];
      }
      return bytes;
    }
    return tags.get(tag) instanceof byte[] bytes ? bytes : new byte[0];
  }

  Path path() {
    return path;
  }

  /** The tags of the first page that is no preview. */
  TiffIFD first() {
    return first;
  }

  List<String> descriptions() {
    return descriptions;
  }

  /** Empty if there is none. */
  String description() {
    return descriptions.isEmpty() ? "" : descriptions.get(0);
  }

  String software() {
    return text(first, Tags.SOFTWARE);
  }

  /** Previews included. */
  int directories() {
    return entries.size();
  }

  Page page(int directory) {
    Entry entry = entries.get(directory);
    if (entry.failure() != null) {
      throw entry.failure();
    }
    return entry.page();
  }

  String note(int directory) {
    return entries.get(directory).note();
  }

  /** The directories that are no previews, masks or levels of a pyramid. */
  List<Integer> mainDirectories() {
    List<Integer> all = IntStream.range(0, entries.size()).boxed().toList();
    List<Integer> main = all.stream().filter(i -> !entries.get(i).preview()).toList();
    if (main.isEmpty() && first.containsKey(SUB_DIRECTORIES)) {
      throw new FilterException(
          "The TIFF file lists only previews, as a camera's raw file does. Export it as a TIFF.");
    }
    // Some writers mark every page as a preview.
    return main.isEmpty() ? all : main;
  }

  List<Page> pages() {
    return mainDirectories().stream().map(this::page).toList();
  }

  /** The pages that are like the first. The others may be unreadable. */
  List<Page> pagesLikeTheFirst() {
    PageLayout layout = page(mainDirectories().get(0)).layout();
    return mainDirectories().stream()
        .map(i -> entries.get(i).page())
        .filter(page -> page != null && page.layout().goesWith(layout))
        .toList();
  }

  /** So many pages, if one directory stands for them all, as in ImageJ's files above 4 GB. */
  List<Page> pages(double described) throws IOException {
    List<Page> pages = pages();
    return pages.size() == 1 && described > 1 && pages.get(0).isBare()
        ? pages.get(0).extendedTo((int) described)
        : pages;
  }
}
