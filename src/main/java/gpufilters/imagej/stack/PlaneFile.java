package gpufilters.imagej.stack;

import gpufilters.FilterException;
import ij.IJ;
import ij.ImagePlus;
import ij.io.FileInfo;
import ij.io.Opener;
import ij.io.TiffDecoder;
import java.io.File;
import java.io.IOException;
import java.util.Locale;

/** What a file of a virtual stack really holds. */
final class PlaneFile {
  private final File file;
  private final String plane;
  private final int width;
  private final int height;
  private final int bitDepth;

  /**
   * Reads the header of a plain TIFF, and any other file whole.
   *
   * @param plane its name in messages
   */
  PlaneFile(File file, String plane) {
    this.file = file;
    this.plane = plane;
    checkExists(file, plane);
    FileInfo header = tiffHeader(file);
    if (header != null) {
      checkHolds(header, plane);
    }
    if (header != null
        && header.compression <= FileInfo.COMPRESSION_NONE
        && bitDepthOf(header) > 0) {
      width = header.width;
      height = header.height;
      bitDepth = bitDepthOf(header);
    } else {
      ImagePlus image = open();
      width = image.getWidth();
      height = image.getHeight();
      bitDepth = image.getBitDepth();
      if (header == null && image.getOriginalFileInfo() != null) {
        checkRaw(image.getOriginalFileInfo());
      }
    }
  }

  /** ImageJ reads DICOM and FITS as raw pixels after a header. */
  private void checkRaw(FileInfo place) {
    if (place.fileFormat == FileInfo.DICOM || place.fileFormat == FileInfo.FITS) {
      checkHolds(place, plane);
    }
  }

  /** Refuses a file that ends before the plane does: ImageJ would fill the rest with zeros. */
  static void checkHolds(FileInfo place, String plane) {
    if (place.inputStream != null || (place.url != null && !place.url.isEmpty())) {
      return;
    }
    File file = new File(place.getFilePath());
    checkExists(file, plane);
    if (!file.getName().toLowerCase(Locale.ROOT).endsWith(".gz") && file.length() < end(place)) {
      throw new FilterException(
          plane + " is incomplete: " + file + " is cut short. Copy or save that file again.");
    }
  }

  private static void checkExists(File file, String plane) {
    if (!file.isFile() || !file.canRead()) {
      throw new FilterException(
          plane + " is missing: " + file + " was moved or deleted, or you may not read it.");
    }
  }

  private static long end(FileInfo place) {
    if (place.compression <= FileInfo.COMPRESSION_NONE) {
      return place.getOffset() + ((long) place.width * storedBits(place) + 7) / 8 * place.height;
    }
    long end = 0;
    for (int i = 0; place.stripLengths != null && i < place.stripLengths.length; i++) {
      end = Math.max(end, Integer.toUnsignedLong(place.stripOffsets[i]) + place.stripLengths[i]);
    }
    return end;
  }

  private static int storedBits(FileInfo place) {
    switch (place.fileType) {
      case FileInfo.BITMAP:
        return 1;
      case FileInfo.GRAY10_UNSIGNED:
        return 10;
      case FileInfo.GRAY12_UNSIGNED:
        return 12;
      case FileInfo.GRAY24_UNSIGNED:
        return 24;
      default:
        return Byte.SIZE * place.getBytesPerPixel();
    }
  }

  /** 0 for the rarer types. */
  private static int bitDepthOf(FileInfo header) {
    switch (header.fileType) {
      case FileInfo.GRAY8:
      case FileInfo.COLOR8:
      case FileInfo.GRAY16_SIGNED:
      case FileInfo.GRAY16_UNSIGNED:
      case FileInfo.GRAY32_FLOAT:
      case FileInfo.RGB:
        return storedBits(header);
      default:
        return 0;
    }
  }

  /** Null if ImageJ's own decoder does not know the file. */
  private static FileInfo tiffHeader(File file) {
    try {
      FileInfo[] pages =
          new TiffDecoder(file.getAbsoluteFile().getParent(), file.getName()).getTiffInfo();
      return pages == null || pages.length == 0 ? null : pages[0];
    } catch (IOException e) {
      return null;
    }
  }

  private ImagePlus open() {
    Opener opener = new Opener();
    opener.setSilentMode(true);
    IJ.redirectErrorMessages(true);
    ImagePlus image;
    try {
      image = opener.openTempImage(file.getAbsoluteFile().getParent(), file.getName());
    } finally {
      IJ.redirectErrorMessages(false);
    }
    if (image == null || image.getWidth() == 0) {
      throw new FilterException(
          plane + " cannot be read: ImageJ cannot open " + file + ". Replace that file.");
    }
    return image;
  }

  int bitDepth() {
    return bitDepth;
  }

  void checkSize(int stackWidth, int stackHeight) {
    if (width != stackWidth || height != stackHeight) {
      throw unlike(width + " x " + height, stackWidth + " x " + stackHeight);
    }
  }

  void checkBitDepth(int expected) {
    if (bitDepth != expected) {
      throw unlike(bitDepth + "-bit", expected + "-bit");
    }
  }

  private FilterException unlike(String found, String expected) {
    return new FilterException(
        (plane + " differs from the others: " + file + " is " + found + ", not " + expected)
            + ". Leave that file out of the stack.");
  }
}
