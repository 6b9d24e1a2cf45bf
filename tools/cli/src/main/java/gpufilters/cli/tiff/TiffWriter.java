package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Destination;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import net.algart.matrices.tiff.tags.Tags;

/** Writes an ImageJ TIFF, or an OME-TIFF of any number of images. */
public final class TiffWriter implements Destination {
  static final long CLASSIC_LIMIT = 0xffff_ffffL;

  private final Path path;
  private final boolean ome;
  private final boolean compress;
  private final long classicLimit;
  private final OutputFile file;
  private Output last;
  private Annotations annotations;
  private OmeWriter xml;

  public TiffWriter(Path path, boolean ome, boolean compress) throws IOException {
    this(path, ome, compress, CLASSIC_LIMIT);
  }

  /** The limit is where offsets stop fitting into a classic TIFF. */
  TiffWriter(Path path, boolean ome, boolean compress, long classicLimit) throws IOException {
    this.path = path;
    this.ome = ome;
    this.compress = compress;
    this.classicLimit = classicLimit;
    file = new OutputFile(path, true);
  }

  /** The image takes over the input's LUTs, labels and other notes. */
  @Override
  public void add(Output output, String name) throws IOException {
    ImageInfo info = output.info();
    if (!ome && info.bytes() / Strips.pages(info) > Integer.MAX_VALUE) {
      throw new FilterException(
          "A plane of over 2 GB is too large for ImageJ's TIFF. Name an output that ends in"
              + " .ome.tif or .zarr.");
    }
    last = output;
    annotations = Annotations.of(output);
    Strips strips = Strips.of(info, page -> file, compress, path.toAbsolutePath().getParent());
    PageTags tags = new PageTags(info, annotations, strips, ome);
    int directoryBytes = tags.directory(0, false).size();
    int[] numbers =
        IntStream.range(0, Strips.pages(info))
            .map(page -> file.list(tags, page, directoryBytes))
            .toArray();
    if (ome) {
      xml = xml == null ? new OmeWriter(annotations.omeXml()) : xml;
      OmeWriter.addRun(xml.add(annotations.omeIndex(), name, info), numbers[0], numbers.length);
    } else if (!compress) {
      Directory first = tags.directory(0, false);
      describe(first);
      file.leadWith(first);
    }
    strips.write(output);
  }

  private void describe(Directory first) {
    if (ome) {
      first.text(Tags.IMAGE_DESCRIPTION, xml.text(last.infoLine().get(), ""));
    } else {
      annotations.describe(first, last);
    }
  }

  @Override
  public void finish() {
    if (file.finish(this::describe, classicLimit) && !ome) {
      last.input()
          .remarks()
          .add(
              "The compressed output is over 4 GB, so it is a BigTIFF, which ImageJ opens only with Bio-Formats.");
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
