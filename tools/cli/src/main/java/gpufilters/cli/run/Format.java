package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.cli.picture.Netpbm;
import gpufilters.cli.picture.Picture;
import gpufilters.cli.picture.PngWriter;
import gpufilters.cli.tiff.TiffImage;
import gpufilters.cli.tiff.TiffWriter;
import gpufilters.cli.zarr.StoreFiles;
import gpufilters.cli.zarr.ZarrImage;
import gpufilters.cli.zarr.ZarrWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The formats of outputs, which go by name, and the opening of inputs, which go by content. */
public enum Format {
  OME_TIFF("ome\\.(tiff?|btf|tf[28])"),
  TIFF("tiff?"),
  ZARR("zarr"),
  PNG("png");

  public static final String ENDINGS = ".tif, .ome.tif, .zarr or .png";

  private final String ending;

  Format(String ending) {
    this.ending = ending;
  }

  public static Optional<Format> named(Path output) {
    String name = String.valueOf(output.getFileName());
    return Arrays.stream(values()).filter(f -> name.matches("(?is).*\\." + f.ending)).findFirst();
  }

  /** Reads the header only. */
  public static ImageFile open(Path path) throws IOException {
    if (StoreFiles.isZarr(path)) {
      return new ZarrImage(path);
    }
    if (!Files.exists(path)) {
      throw new NoSuchFileException(path.toString());
    }
    if (!Files.isRegularFile(path)) {
      throw new FilterException("This is neither a file nor a folder with Zarr metadata.");
    }
    String start;
    try (InputStream in = Files.newInputStream(path)) {
      start = new String(in.readNBytes(4), StandardCharsets.ISO_8859_1);
    }
    if (start.matches("II[*+]\\x00|MM\\x00[*+]")) {
      return TiffImage.open(path);
    }
    if (start.equals("\u0089PNG") || start.startsWith("\u00ff\u00d8\u00ff")) {
      return Picture.open(path, start.endsWith("PNG") ? "png" : "jpeg");
    }
    if (start.matches("(?s)P\\d[\\s#].")) {
      return Netpbm.open(path);
    }
    throw new FilterException(
        start.isEmpty() ? "The file is empty." : "This is no TIFF, PNG, JPEG, PGM or PPM file.");
  }

  /** What measurements in an output of this format would miss. */
  Optional<String> loss(ImageInfo result) {
    if (this != TIFF && result.type().isInteger() && result.calibration().calibrated()) {
      return Optional.of(
          "The output holds raw grey levels, without the input's calibration of values. To keep"
              + " that, name an output that ends in .tif, or add --output 32-bit.");
    }
    return this == PNG && result.calibration().scaled()
        ? Optional.of("A PNG does not keep the pixel size. A .tif does.")
        : Optional.empty();
  }

  public void write(Path path, Output output) throws IOException {
    switch (this) {
      case OME_TIFF, TIFF -> new TiffWriter(output, this == OME_TIFF).write(path);
      case ZARR -> new ZarrWriter(path, output).write();
      case PNG -> PngWriter.write(path, output.info(), output.producer());
    }
  }
}
