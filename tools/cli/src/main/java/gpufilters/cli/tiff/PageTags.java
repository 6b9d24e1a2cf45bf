package gpufilters.cli.tiff;

import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Scale;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Unit;
import ij.measure.Calibration;
import java.util.Arrays;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.Tags;

/** The tags that each page of a result has. */
record PageTags(ImageInfo info, Annotations annotations, Strips strips, boolean ome) {
  private static final int DEFLATE = 8;

  Directory directory(int page, boolean big) {
    Directory directory = new Directory(big);
    directory.longs(Tags.IMAGE_WIDTH, info.bounds().width());
    directory.longs(Tags.IMAGE_LENGTH, info.bounds().height());
    int[] bits = new int[Strips.samples(info)];
    Arrays.fill(bits, info.type().bytes() * Byte.SIZE);
    directory.shorts(Tags.BITS_PER_SAMPLE, bits);
    directory.shorts(Tags.SAMPLES_PER_PIXEL, bits.length);
    directory.shorts(Tags.COMPRESSION, strips.isCompressed() ? DEFLATE : TiffIFD.COMPRESSION_NONE);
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
    directory.longs(Tags.ROWS_PER_STRIP, strips.rows());
    directory.offsets(Tags.STRIP_OFFSETS, strips.offsets(page));
    directory.offsets(Tags.STRIP_BYTE_COUNTS, strips.lengths(page));
    addResolution(directory);
    return directory;
  }

  /** ImageJ takes the unit from its description. In an OME-TIFF it needs centimetres. */
  private void addResolution(Directory directory) {
    Calibration calibration = info.calibration();
    boolean microns =
        ome
            && calibration.getUnit().equals(Unit.forImageJ("um"))
            && Scale.unitName(info, Axis.Y).flatMap(Unit::named).filter(Unit::isLength).isPresent();
    if (calibration.scaled() && (microns || !ome)) {
      double factor = microns ? 1 / Scale.MICRONS_PER_CENTIMETRE : 1;
      double[] sizes =
          microns
              ? info.voxelSize(Axis.Z)
              : new double[] {calibration.pixelWidth, calibration.pixelHeight};
      directory.resolution(Tags.X_RESOLUTION, factor * sizes[0]);
      directory.resolution(Tags.Y_RESOLUTION, factor * sizes[1]);
      int unit =
          switch (microns ? "cm" : calibration.getUnit()) {
            case "inch" -> PixelSize.INCH;
            case "cm" -> PixelSize.CENTIMETRE;
            default -> 1;
          };
      directory.shorts(Tags.RESOLUTION_UNIT, unit);
    }
  }
}
