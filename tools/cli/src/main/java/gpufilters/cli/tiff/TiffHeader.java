package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.Scale;
import gpufilters.cli.image.StoredPixels;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Unit;
import ij.measure.Calibration;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.Tags;

/**
 * All of a TIFF file but its pixels, which lie uncompressed and without gaps between the first
 * directory and the others. Above 4 GB an OME-TIFF becomes a BigTIFF, and an ImageJ stack lists its
 * first page only, as ImageJ does it.
 */
final class TiffHeader {
  static final long CLASSIC_LIMIT = 0xffff_ffffL;

  private static final int PAGE_ALIGNMENT = 4096;
  private static final long STRIP_BYTES = 1 << 28;
  private static final int BIG_ENDIAN_MARK = 0x4d4d;

  private final Output output;
  private final ImageInfo info;
  private final Annotations annotations;
  private final boolean ome;
  private boolean big;
  private int listedPages;
  private long firstPixel;

  /** The limit is where offsets stop fitting into a classic TIFF. */
  TiffHeader(Output output, boolean ome, long limit) throws IOException {
    this.output = output;
    info = output.info();
    annotations = Annotations.of(output);
    this.ome = ome;
    int pages = (int) (info.bytes() / pageBytes());
    listedPages = pages;
    placePixels();
    if (fileLength() > limit) {
      big = ome;
      listedPages = ome ? pages : 1;
      placePixels();
    }
    if (!ome && pageBytes() > Integer.MAX_VALUE) {
      throw new FilterException(
          "A plane of over 2 GB is too large for ImageJ's TIFF. Name an output that ends in"
              + " .ome.tif or .zarr.");
    }
  }

  /** Leaves room for the Info line to gain the names of the engines that ran. */
  private void placePixels() {
    firstPixel = (directory(0).size() / PAGE_ALIGNMENT + 2L) * PAGE_ALIGNMENT;
  }

  private int firstDirectory() {
    return big ? TiffIFD.BIG_TIFF_FILE_HEADER_LENGTH : TiffIFD.TIFF_FILE_HEADER_LENGTH;
  }

  int samples() {
    return info.rgb() ? 3 : 1;
  }

  private long rowBytes() {
    return (long) info.bounds().width() * samples() * info.type().bytes();
  }

  private long pageBytes() {
    return rowBytes() * info.bounds().height();
  }

  /** Where the pixel that holds this channel begins. */
  long position(Region pixel) {
    long stack = (long) pixel.start(Axis.T) * info.size(Axis.Z) + pixel.z();
    long page = (stack * info.size(Axis.C) + pixel.start(Axis.C)) / samples();
    long inRow = (long) pixel.x() * samples() * info.type().bytes();
    return firstPixel + page * pageBytes() + pixel.y() * rowBytes() + inRow;
  }

  private long secondDirectory() {
    return firstPixel + info.bytes() + info.bytes() % 2;
  }

  long fileLength() {
    return secondDirectory() + (listedPages - 1L) * directory(1).size();
  }

  /** The first bytes come last: until then, no program takes the file for a TIFF. */
  void write(FileChannel file) throws IOException {
    long position = firstDirectory();
    for (int page = 0; page < listedPages; page++) {
      Directory directory = directory(page);
      long next = page == 0 ? secondDirectory() : position + directory.size();
      StoredPixels.write(
          file, position, directory.encode(position, page + 1 < listedPages ? next : 0));
      position = next;
    }
    ByteBuffer start = ByteBuffer.allocate(firstDirectory()).putShort((short) BIG_ENDIAN_MARK);
    if (big) {
      start.putShort((short) 43).putShort((short) Long.BYTES).putShort((short) 0);
      start.putLong(firstDirectory());
    } else {
      start.putShort((short) 42).putInt(firstDirectory());
    }
    StoredPixels.write(file, 0, start);
  }

  private Directory directory(int page) {
    Directory directory = new Directory(big);
    directory.longs(Tags.IMAGE_WIDTH, info.bounds().width());
    directory.longs(Tags.IMAGE_LENGTH, info.bounds().height());
    int[] bits = new int[samples()];
    Arrays.fill(bits, info.type().bytes() * Byte.SIZE);
    directory.shorts(Tags.BITS_PER_SAMPLE, bits);
    directory.shorts(Tags.SAMPLES_PER_PIXEL, samples());
    directory.shorts(Tags.COMPRESSION, TiffIFD.COMPRESSION_NONE);
    if (info.type() == PixelType.FLOAT32 || info.signed()) {
      directory.shorts(
          Tags.SAMPLE_FORMAT,
          info.signed() ? TiffIFD.SAMPLE_FORMAT_INT : TiffIFD.SAMPLE_FORMAT_IEEEFP);
    }
    if (info.rgb()) {
      directory.shorts(Tags.PHOTOMETRIC_INTERPRETATION, PageLayout.RGB);
    } else {
      annotations.addLookTo(directory, info.type(), !ome);
    }
    addStrips(directory, firstPixel + page * pageBytes());
    addResolution(directory);
    if (page == 0) {
      annotations.describe(directory, output, ome);
    }
    return directory;
  }

  private void addStrips(Directory directory, long start) {
    long rows = Math.min(Math.max(1, STRIP_BYTES / rowBytes()), info.bounds().height());
    long stripBytes = rows * rowBytes();
    long[] offsets = new long[(int) ((pageBytes() - 1) / stripBytes + 1)];
    long[] lengths = new long[offsets.length];
    Arrays.setAll(offsets, strip -> start + strip * stripBytes);
    Arrays.setAll(lengths, strip -> Math.min(stripBytes, pageBytes() - strip * stripBytes));
    directory.longs(Tags.ROWS_PER_STRIP, rows);
    directory.offsets(Tags.STRIP_OFFSETS, offsets);
    directory.offsets(Tags.STRIP_BYTE_COUNTS, lengths);
  }

  /** ImageJ takes the unit from its description. In an OME-TIFF it needs centimetres. */
  private void addResolution(Directory directory) {
    Calibration calibration = info.calibration();
    boolean microns =
        ome
            && calibration.getUnit().equals(Unit.forImageJ("um"))
            && Scale.unitName(info, Axis.Y).flatMap(Unit::named).filter(Unit::isLength).isPresent();
    if (calibration.scaled() && (microns || !ome)) {
      double factor = microns ? 1 / PlainDescription.MICRONS_PER_CENTIMETRE : 1;
      double[] sizes =
          microns
              ? info.voxelSize(Axis.Z)
              : new double[] {calibration.pixelWidth, calibration.pixelHeight};
      directory.resolution(Tags.X_RESOLUTION, factor * sizes[0]);
      directory.resolution(Tags.Y_RESOLUTION, factor * sizes[1]);
      int unit =
          switch (microns ? "cm" : calibration.getUnit()) {
            case "inch" -> PlainDescription.INCH;
            case "cm" -> PlainDescription.CENTIMETRE;
            default -> 1;
          };
      directory.shorts(Tags.RESOLUTION_UNIT, unit);
    }
  }
}
