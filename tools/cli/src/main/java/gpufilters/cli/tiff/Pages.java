package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.StoredPixels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.algart.matrices.tiff.TiffException;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.TiffOpenMode;
import net.algart.matrices.tiff.TiffReader;
import net.algart.matrices.tiff.tags.TagRational;
import net.algart.matrices.tiff.tags.Tags;
import org.scijava.io.handle.FileHandle;
import org.scijava.io.location.FileLocation;

/** The full-size pages of a TIFF file, all of one layout, and where their tiles lie. */
final class Pages {
  /** The tags of formats that keep several planes behind one directory. */
  private static final Map<Integer, String> HIDDEN_PLANES =
      Map.of(
          33629, "MetaMorph STK",
          65420, "Hamamatsu NDPI",
          43314, "NIH Image",
          34122, "IPLab",
          32997, "SGI volume");

  /** The tags of formats that say in their own way which page is which. One page is no riddle. */
  private static final Map<Integer, String> HIDDEN_AXES =
      Map.of(34412, "Zeiss LSM", 34361, "Olympus FluoView");

  private final long fileLength;
  private final List<long[]> tileOffsets = new ArrayList<>();
  private final List<long[]> tileLengths = new ArrayList<>();
  private TiffIFD first;
  private PageLayout layout;
  private int count;

  Pages(Path path) throws IOException {
    fileLength = Files.size(path);
    try (FileHandle handle = new FileHandle(new FileLocation(path.toFile()))) {
      handle.setMode("r");
      TiffReader reader = new TiffReader(handle, TiffOpenMode.VALID_TIFF);
      for (long offset : reader.readIFDOffsets()) {
        TiffIFD page = reader.readIFDAt(offset);
        // A preview stands in front of, or a pyramid behind, the pages that count.
        if ((page.optLong(Tags.NEW_SUBFILE_TYPE, 0) & TiffIFD.FILETYPE_REDUCED_IMAGE) == 0) {
          add(page);
        }
      }
    } catch (TiffException | IllegalArgumentException e) {
      throw new FilterException("The TIFF header is damaged or cut short: " + e.getMessage(), e);
    }
    if (count == 0) {
      throw new FilterException("The TIFF file holds only previews.");
    }
    if (count > 1) {
      refuseForeign(first, HIDDEN_AXES);
    }
  }

  private void add(TiffIFD page) throws IOException {
    if (first == null) {
      refuseForeign(page, HIDDEN_PLANES);
      first = page;
      layout = PageLayout.of(page);
    } else if (!layout.equals(PageLayout.of(page))) {
      throw new FilterException(
          "Page "
              + (count + 1)
              + " differs from the first in its size, type or compression. Save each series as a"
              + " file of its own.");
    }
    long[] offsets = page.getTileOrStripOffsets();
    long[] lengths = page.getTileOrStripByteCounts();
    if (Math.min(offsets.length, lengths.length) < layout.tileCount()) {
      throw new FilterException("The TIFF header lists too few strips or tiles for its size.");
    }
    long stored = 0;
    for (int i = 0; i < layout.tileCount(); i++) {
      if (offsets[i] <= 0 || lengths[i] <= 0 || lengths[i] > fileLength - offsets[i]) {
        throw StoredPixels.cutShort();
      }
      stored += lengths[i];
    }
    if (layout.compression() == Compression.NONE && stored < layout.pageBytes()) {
      throw StoredPixels.cutShort();
    }
    tileOffsets.add(offsets);
    tileLengths.add(lengths);
    count++;
  }

  private static void refuseForeign(TiffIFD page, Map<Integer, String> formats) {
    for (Map.Entry<Integer, String> format : formats.entrySet()) {
      Object value = page.get(format.getKey());
      boolean onePlane =
          (value instanceof Number planes && planes.longValue() == 1)
              || value instanceof TagRational;
      if (value != null && !onePlane) {
        throw new FilterException(
            "This is a "
                + format.getValue()
                + " file, whose axes cannot be read here. Convert it to OME-TIFF with Bio-Formats.");
      }
    }
  }

  /** Above 4 GB, ImageJ lists only the first page; the others follow it without gaps. */
  void extendTo(int total) {
    if (count == 1 && total > 1 && layout.compression() == Compression.NONE && !layout.tiled()) {
      if ((fileLength - offset(0, 0)) / layout.pageBytes() < total) {
        throw StoredPixels.cutShort();
      }
      count = total;
    }
  }

  TiffIFD first() {
    return first;
  }

  PageLayout layout() {
    return layout;
  }

  int count() {
    return count;
  }

  long offset(int page, int tile) {
    return page < tileOffsets.size()
        ? tileOffsets.get(page)[tile]
        : tileOffsets.get(0)[tile] + page * layout.pageBytes();
  }

  long length(int page, int tile) {
    return tileLengths.get(page < tileLengths.size() ? page : 0)[tile];
  }
}
