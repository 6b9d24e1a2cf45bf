package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Channel;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.Palette;
import gpufilters.image.Luts;
import gpufilters.image.PixelType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.Tags;

/** What a TIFF input passes on to a TIFF output, beyond what all formats share. */
final class Annotations {
  private final String description;
  private final ImageJDescription imagej;
  private final ImageJTags tags;
  private final Optional<Palette> table;
  private final boolean indexed;
  private final boolean whiteIsZero;

  /** Which Image of the description this is, if that is OME-XML. */
  private final int omeIndex;

  private Annotations(TiffIFD page, String description, int omeIndex) throws IOException {
    this.description = description;
    this.omeIndex = omeIndex;
    imagej = new ImageJDescription(description);
    tags = ImageJTags.read(page);
    int[] map = page.getIntArray(Tags.COLOR_MAP);
    table =
        Optional.ofNullable(map)
            .filter(
                all ->
                    all.length >= 3
                        && all.length <= 3 * Luts.LEVELS
                        && Arrays.stream(all).anyMatch(value -> value != 0))
            .map(Palette::ofTiff);
    int photometric = page.optInt(Tags.PHOTOMETRIC_INTERPRETATION, -1);
    // A palette is a LUT, whose indices are brightness, if ImageJ says so or if it looks like one.
    boolean mayBeIndexed = !imagej.isPresent() || imagej.isIndexedColour();
    indexed =
        photometric == PageLayout.PALETTE
            && mayBeIndexed
            && table
                .filter(
                    colours -> !colours.isLut() || (imagej.isIndexedColour() && !colours.isGrey()))
                .isPresent();
    // Masks of one bit are marked so by default, and are read as 0 and 1.
    whiteIsZero =
        photometric == PageLayout.WHITE_IS_ZERO && page.optInt(Tags.BITS_PER_SAMPLE, 1) > 1;
  }

  static Annotations of(TiffFile file) throws IOException {
    String description =
        file.descriptions().stream()
            .filter(text -> text.startsWith("ImageJ"))
            .findFirst()
            .orElse(file.description());
    return new Annotations(file.first(), description, 0);
  }

  static Annotations ofOme(TiffFile file, String xml, int index) throws IOException {
    return new Annotations(file.first(), xml, index);
  }

  /** Only the first page's tags are kept. */
  static Annotations ofLaterPage(PageLayout layout) throws IOException {
    if (layout.photometric() == PageLayout.PALETTE) {
      throw new FilterException(
          "A later page differs from the first, and has a palette. Save each image as a file of its own.");
    }
    return showing(Optional.empty());
  }

  static Annotations of(Output output) throws IOException {
    return output.input() instanceof TiffImage tiff
        ? tiff.annotations()
        : showing(output.input().palette());
  }

  private static Annotations showing(Optional<Palette> lut) throws IOException {
    TiffIFD page = new TiffIFD();
    lut.ifPresent(colours -> page.put(Tags.COLOR_MAP, colours.map()));
    return new Annotations(page, "", 0);
  }

  ImageJDescription imagej() {
    return imagej;
  }

  ImageJTags tags() {
    return tags;
  }

  /** Empty unless the input is an OME-TIFF. */
  String omeXml() {
    return OmeXml.isOme(description) ? description : "";
  }

  int omeIndex() {
    return omeIndex;
  }

  /** The greys that the pixels stand for, if they are not brightness themselves. */
  Optional<Palette> greysOf(PageLayout layout) {
    if (indexed
        && (!table.orElseThrow().isGrey() || layout.samples() > 1 || layout.bits() > Byte.SIZE)) {
      throw new FilterException(
          "The pixels are indices into a palette, which mean nothing when averaged. Convert the"
              + " image to RGB or grey.");
    }
    return table.filter(unused -> indexed);
  }

  /** That of the first channel, which is the one that ImageJ opens the file at. */
  Optional<Palette> lut() {
    return tags.firstLut()
        .or(() -> table.filter(unused -> !indexed))
        .or(() -> Optional.of(Palette.INVERTED_GREY).filter(unused -> whiteIsZero));
  }

  /** Adds how the grey levels are shown. */
  void addLookTo(Directory directory, PixelType type, boolean withLut) {
    boolean lut = withLut && table.isPresent() && !indexed;
    int grey = whiteIsZero ? PageLayout.WHITE_IS_ZERO : PageLayout.BLACK_IS_ZERO;
    directory.shorts(
        Tags.PHOTOMETRIC_INTERPRETATION,
        lut && type == PixelType.UINT8 ? PageLayout.PALETTE : grey);
    if (lut) {
      directory.shorts(Tags.COLOR_MAP, table.get().map());
    }
  }

  /** Adds what the first page of an ImageJ TIFF says of the whole output. */
  void describe(Directory directory, Output output) {
    ImageInfo info = output.info();
    // An OME-TIFF's tags are those of one of its files, in whatever order that has.
    boolean reordered =
        !omeXml().isEmpty()
            || imagej.isReordered()
            || (output.input() instanceof TiffImage tiff && tiff.isRestated());
    if (reordered || !info.bounds().equals(output.input().bounds())) {
      tags.forgetPlanes();
    }
    double[] ranges = displayRanges(output);
    directory.text(Tags.IMAGE_DESCRIPTION, imagej.rewrite(info, ranges));
    tags.addTo(directory, info, ranges, foreignNotes() + output.infoLine().get());
  }

  /** The minimum and maximum of each channel in turn, or none. */
  private static double[] displayRanges(Output output) {
    boolean measured = output.extremes().isPresent() && !output.info().rgb();
    List<Channel> shown = measured ? output.extremes().get().ranges() : output.info().channels();
    return measured || shown.stream().allMatch(Channel::hasRange)
        ? shown.stream().flatMapToDouble(each -> DoubleStream.of(each.min(), each.max())).toArray()
        : new double[0];
  }

  /** Another program's description, as ImageJ shows it in the Info. */
  private String foreignNotes() {
    boolean known = description.isBlank() || imagej.isPresent() || OmeXml.isOme(description);
    return known ? "" : "ImageDescription: " + description + "\n";
  }
}
