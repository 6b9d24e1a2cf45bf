package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Arrangement;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Palette;
import gpufilters.cli.image.Remarks;
import gpufilters.cli.image.Scale;
import gpufilters.cli.image.StatedAxes;
import gpufilters.cli.image.StoredType;
import gpufilters.cli.image.Transposed;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import gpufilters.image.Unit;
import ij.measure.Calibration;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One image in a TIFF, BigTIFF or OME-TIFF file, or in a set of those. */
final class TiffImage extends ImageFile {
  private final Series series;
  private final Annotations annotations;
  private final Arrangement arrangement;
  private final Optional<Palette> greys;
  private final boolean restated;

  /** That of the first page. The other files of a set are open only while they are read. */
  private final FileChannel file;

  private TiffImage(
      Series series,
      Annotations annotations,
      Arrangement arrangement,
      Remarks remarks,
      boolean restated)
      throws IOException {
    super(describe(series, arrangement.bounds()), chunkOf(series.layout()), remarks);
    FileLimits.chunkBytes(chunk(), series.layout().stored().bytes());
    this.series = series;
    this.annotations = annotations;
    this.arrangement = arrangement;
    this.restated = restated;
    greys = annotations.greysOf(series.layout());
    if (greys.isPresent()) {
      remarks.add(
          "The pixels are indices into an unsorted table of greys, and are read as those greys.");
    }
    remarks.addConversion(storedType());
    file = FileChannel.open(series.pages().get(0).file());
  }

  static ImageFile open(Series series, Annotations annotations, StatedAxes stated)
      throws IOException {
    List<Dimension> page = series.layout().dimensions();
    List<Dimension> shape = stated.applyTo(series.shape(), page, series.pages().size());
    Remarks remarks = new Remarks();
    if (stated.isEmpty()) {
      remarks.addAll(series.remarks());
    } else {
      series.remarks().notices().forEach(remarks::add);
    }
    Arrangement arrangement = new Arrangement(shape, page, remarks);
    boolean restated = !Dimension.squeezed(shape).equals(Dimension.squeezed(series.shape()));
    Series scaled = withStepOf(series, arrangement.bounds().size(Axis.Z));
    if (arrangement.isUpright()) {
      return new TiffImage(scaled, annotations, arrangement, remarks, restated);
    }
    List<Dimension> flat =
        Dimension.joined(List.of(new Dimension('Z', series.pages().size())), page);
    ImageFile pages =
        new TiffImage(scaled, annotations, new Arrangement(flat, page, remarks), remarks, true);
    try {
      return new Transposed(pages, page, arrangement);
    } catch (FilterException e) {
      pages.close();
      throw e;
    }
  }

  /** A file without slices states no step between them, and one plane needs no word of that. */
  private static Series withStepOf(Series series, int slices) {
    Calibration scale = series.scale().copy();
    boolean hadSlices = series.shape().stream().anyMatch(axis -> "ZQ".indexOf(axis.letter()) >= 0);
    if (scale.pixelDepth == 1 && slices > 1 && !hadSlices) {
      Scale.leaveOpen(scale, Axis.Z);
    } else if (slices == 1 && Unit.isNone(scale.getZUnit())) {
      scale.setZUnit(null);
    }
    return new Series(series.pages(), series.shape(), scale, series.looks(), series.remarks());
  }

  private static ImageInfo describe(Series series, Region bounds) {
    StoredType stored = series.layout().stored();
    return new ImageInfo(
        bounds,
        stored.type(),
        stored.signed(),
        series.layout().isRgb(),
        series.scale(),
        series.looks());
  }

  /** Thin strips are read several at a time, and thick ones in parts unless they are compressed. */
  private static Region chunkOf(PageLayout layout) {
    int step = layout.compression() == Compression.NONE ? 1 : layout.tileHeight();
    long rowBytes = (long) layout.tileWidth() * layout.samplesPerTile() * layout.stored().bytes();
    long steps = Math.max(1, CHUNK_BYTES / rowBytes / step);
    int rows = layout.tiled() ? layout.tileHeight() : (int) Math.min(steps * step, layout.height());
    return Region.ofSize(layout.tileWidth(), rows, 1, layout.samplesPerTile(), 1);
  }

  @Override
  public StoredType storedType() {
    return series.layout().stored();
  }

  @Override
  public Optional<Palette> palette() {
    return isRgb() ? Optional.empty() : annotations.lut();
  }

  Annotations annotations() {
    return annotations;
  }

  Path fileOf(Region pixel) {
    return series.pages().get(arrangement.pageOf(pixel)).file();
  }

  /** Whether the user has given the pages other axes than the file does. */
  boolean isRestated() {
    return restated;
  }

  @Override
  protected ByteBuffer decode(Region wanted) throws IOException {
    Page page = series.pages().get(arrangement.pageOf(wanted));
    boolean elsewhere = !page.file().equals(series.pages().get(0).file());
    try (FileChannel other = elsewhere ? FileChannel.open(page.file()) : null) {
      ByteBuffer pixels = page.read(elsewhere ? other : file, wanted);
      for (int i = 0; greys.isPresent() && i < pixels.limit(); i++) {
        pixels.put(i, (byte) greys.get().colour(pixels.get(i) & 0xff));
      }
      return pixels;
    }
  }

  @Override
  public void close() throws IOException {
    super.close();
    file.close();
  }
}
