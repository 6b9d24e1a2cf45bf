package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.image.Acquisition;
import gpufilters.cli.image.Destination;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.StatedAxes;
import gpufilters.cli.picture.Netpbm;
import gpufilters.cli.picture.Picture;
import gpufilters.cli.picture.PngWriter;
import gpufilters.cli.tiff.OmeSet;
import gpufilters.cli.tiff.TiffAcquisition;
import gpufilters.cli.tiff.TiffWriter;
import gpufilters.cli.zarr.Store;
import gpufilters.cli.zarr.StoreFiles;
import gpufilters.cli.zarr.StoreWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The formats of outputs, which go by name, and the opening of inputs, which go by content. */
public enum Format {
  OME_TIFF("ome\\.(tiff?|btf|tf[28])"),
  TIFF("tiff?"),
  ZARR("zarr"),
  PNG("png");

  public static final String ENDINGS = ".tif, .ome.tif, .zarr or .png";

  public static final String INPUTS = "TIFF, PNG, JPEG, GIF, BMP, PGM, PPM or OME-Zarr";

  /** ImageIO's names, and how such files begin. */
  private static final Map<String, String> PICTURES =
      Map.of(
          "png",
          "\\x89PNG",
          "jpeg",
          "\\xff\\xd8\\xff",
          "gif",
          "GIF8[79]a",
          "bmp",
          "BM.{12}[\\x0c-\\x7c]\\x00{3}");

  private final String ending;

  Format(String ending) {
    this.ending = ending;
  }

  public static Optional<Format> named(Path output) {
    String name = String.valueOf(output.getFileName());
    return Arrays.stream(values()).filter(f -> name.matches("(?is).*\\." + f.ending)).findFirst();
  }

  /** Reads the headers only. */
  public static Acquisition read(Path path, StatedAxes axes) throws IOException {
    if (StoreFiles.isZarr(path)) {
      checkUnstated(axes);
      return Store.read(path);
    }
    String start = startOf(path);
    if (isTiff(path, start)) {
      return TiffAcquisition.read(path, axes);
    }
    Optional<String> picture =
        PICTURES.keySet().stream()
            .filter(name -> start.matches("(?s)" + PICTURES.get(name) + ".*"))
            .findFirst();
    if (picture.isPresent() || start.matches("(?s)P\\d[\\s#].+")) {
      checkUnstated(axes);
      return index -> picture.isPresent() ? Picture.open(path, picture.get()) : Netpbm.open(path);
    }
    throw new FilterException(
        start.isEmpty()
            ? "The file is empty."
            : VendorFormat.of(path, start)
                .map(VendorFormat::advice)
                .orElse("This is no " + INPUTS + " image."));
  }

  /** Opens a file or store that holds one image. */
  public static ImageFile open(Path path) throws IOException {
    return only(read(path, StatedAxes.NONE));
  }

  static ImageFile only(Acquisition images) throws IOException {
    if (images.size() > 1) {
      throw new FilterException(
          "This holds " + images.size() + " series, where one image is needed.");
    }
    return images.open(0);
  }

  /** All that is read for an input, with the file that names it first. */
  static List<Path> filesOf(Path path) {
    try {
      return Files.isRegularFile(path) && isTiff(path, startOf(path))
          ? OmeSet.filesOf(path)
          : List.of(path);
    } catch (IOException | RuntimeException | OutOfMemoryError reportedInItsTurn) {
      return List.of(path);
    }
  }

  private static String startOf(Path path) throws IOException {
    if (!Files.exists(path)) {
      throw new NoSuchFileException(path.toString());
    }
    if (!Files.isRegularFile(path)) {
      throw new FilterException("This is neither a file nor a folder with Zarr metadata.");
    }
    try (InputStream in = Files.newInputStream(path)) {
      return new String(in.readNBytes(VendorFormat.START_BYTES), StandardCharsets.ISO_8859_1);
    }
  }

  /** Olympus's VSI and early Imaris files are TIFFs whose pages are not their images. */
  private static boolean isTiff(Path path, String start) {
    return OmeSet.isCompanion(path)
        || (start.matches("(?s)(II[*+]\\x00|MM\\x00[*+]).*")
            && !path.toString().matches("(?is).*\\.(vsi|ims)"));
  }

  private static void checkUnstated(StatedAxes axes) {
    if (!axes.isEmpty()) {
      throw new FilterException(
          "--axes is for the pages of TIFF files. This format has its own axes, so leave it out.");
    }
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

  /** Nothing may be at the path yet. */
  public Destination begin(Path path, Acquisition input, boolean compress, StoreWriter.Writing zarr)
      throws IOException {
    return switch (this) {
      case OME_TIFF, TIFF -> new TiffWriter(path, this == OME_TIFF, compress);
      case ZARR -> new StoreWriter(path, input, zarr);
      case PNG -> (output, name) -> PngWriter.write(path, output);
    };
  }

  public boolean isTiff() {
    return this == TIFF || this == OME_TIFF;
  }
}
