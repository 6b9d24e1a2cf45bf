package gpufilters.cli.tiff;

import static gpufilters.image.Luts.LEVELS;

import gpufilters.FilterException;
import gpufilters.cli.image.Channel;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.image.Luts;
import gpufilters.image.PixelType;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.Tags;

/** What a TIFF input passes on to a TIFF output, beyond what all formats share. */
final class Annotations {
  private final String description;
  private final ImageJDescription imagej;
  private final ImageJTags tags;
  private final int[] colourMap;
  private final boolean whiteIsZero;

  Annotations(TiffIFD page) throws IOException {
    Object text = page.get(Tags.IMAGE_DESCRIPTION);
    description =
        text instanceof String[] texts && texts.length > 0
            ? texts[0]
            : page.optDescription().orElse("");
    imagej = new ImageJDescription(description);
    tags = ImageJTags.read(page);
    int[] map = page.getIntArray(Tags.COLOR_MAP);
    colourMap = map != null && map.length == 3 * LEVELS ? map : new int[0];
    whiteIsZero = page.optInt(Tags.PHOTOMETRIC_INTERPRETATION, -1) == PageLayout.WHITE_IS_ZERO;
  }

  static Annotations of(Output output) throws IOException {
    return output.input() instanceof TiffImage tiff
        ? tiff.annotations()
        : new Annotations(new TiffIFD());
  }

  /** What the pages are, by whichever program described them. */
  Stacking stacking(Pages pages) {
    if (pages.layout().photometric() == PageLayout.PALETTE && isIndexedColour()) {
      throw new FilterException(
          "The pixels are indices into a palette, which mean nothing when averaged. Convert the"
              + " image to RGB or grey.");
    }
    if (OmeXml.isOme(description)) {
      return OmeDescription.read(description, pages);
    }
    return imagej.isPresent()
        ? imagej.stacking(pages, tags)
        : PlainDescription.read(description, pages);
  }

  /** A palette is a LUT, whose indices are brightness, if ImageJ says so or if it is a ramp. */
  private boolean isIndexedColour() {
    return imagej.isPresent()
        ? imagej.isIndexedColour()
        : !IntStream.range(0, 3).allMatch(this::isRamp);
  }

  private boolean isRamp(int primary) {
    return colourMap.length == 0
        || IntStream.range(primary * LEVELS + 1, (primary + 1) * LEVELS)
                .map(i -> Integer.signum(colourMap[i] - colourMap[i - 1]))
                .filter(direction -> direction != 0)
                .distinct()
                .count()
            <= 1;
  }

  /** For the first channel, which is the one that ImageJ opens the file at. */
  boolean hasInvertedLut() {
    Optional<byte[]> first = tags.firstLut();
    if (first.isPresent()) {
      return Luts.isInverted((primary, level) -> first.get()[primary * LEVELS + level] & 0xff);
    }
    return colourMap.length == 0
        ? whiteIsZero
        : Luts.isInverted((primary, level) -> colourMap[primary * LEVELS + level] >> Byte.SIZE);
  }

  /** Adds how the grey levels are shown. */
  void addLookTo(Directory directory, PixelType type, boolean withLut) {
    boolean lut = withLut && colourMap.length > 0;
    int grey = whiteIsZero ? PageLayout.WHITE_IS_ZERO : PageLayout.BLACK_IS_ZERO;
    directory.shorts(
        Tags.PHOTOMETRIC_INTERPRETATION,
        lut && type == PixelType.UINT8 ? PageLayout.PALETTE : grey);
    if (lut) {
      directory.shorts(Tags.COLOR_MAP, colourMap);
    }
  }

  /** Adds what the first page says of the whole output. */
  void describe(Directory directory, Output output, boolean ome) {
    ImageInfo info = output.info();
    String infoLine = output.infoLine().get();
    if (ome) {
      directory.text(Tags.IMAGE_DESCRIPTION, OmeDescription.write(description, info, infoLine));
      return;
    }
    if (!info.bounds().equals(output.input().bounds())) {
      tags.forgetPlanes();
    }
    double[] ranges = displayRanges(output);
    directory.text(Tags.IMAGE_DESCRIPTION, imagej.rewrite(info, ranges));
    tags.addTo(directory, info, ranges, foreignNotes() + infoLine);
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
