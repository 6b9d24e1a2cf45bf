package gpufilters.cli.run;

import gpufilters.FilterException;
import gpufilters.cli.image.Acquisition;
import gpufilters.cli.image.Destination;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.Output;
import gpufilters.engine.Monitor;
import gpufilters.filters.Recipe;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Filters each image of one input in turn. Only one is open at a time: a plate has thousands. */
final class Conversion {
  private final Acquisition images;
  private final Recipe recipe;
  private final Monitor monitor;
  private final Format format;
  private final Optional<Path> scratch;
  private final Set<String> notices = new LinkedHashSet<>();
  private long largestBytes;

  /** Checks every image, so that the last does not fail after hours of work on the others. */
  Conversion(Acquisition images, Recipe recipe, List<Path> outputs, Monitor monitor)
      throws IOException {
    this.images = images;
    this.recipe = recipe;
    this.monitor = monitor;
    format =
        outputs.size() > 1
            ? Format.OME_TIFF
            : formatFor(Format.named(outputs.get(0)).orElseThrow());
    scratch = Optional.of(Guard.placeOf(outputs.get(0)).getParent());
    forEach(
        (index, image, filtering) -> {
          long result = filtering.output().info().bytes();
          largestBytes = Math.max(largestBytes, Math.max(image.info().bytes(), result));
        });
  }

  private Format formatFor(Format named) {
    if (images.size() > 1 && named == Format.PNG) {
      throw new FilterException(
          "This holds "
              + images.size()
              + " series, and a PNG one plane. Name an output that ends in .ome.tif or .zarr.");
    }
    if (images.size() > 1 && named == Format.TIFF) {
      notices.add(
          "This holds several series, which ImageJ's TIFF cannot, so the output is an OME-TIFF.");
      return Format.OME_TIFF;
    }
    return named;
  }

  private interface Visitor {
    void visit(int index, ImageFile image, Filtering filtering) throws IOException;
  }

  private void forEach(Visitor visitor) throws IOException {
    for (int i = 0; i < images.size(); i++) {
      Draft.checkNotInterrupted();
      int before = i;
      Monitor share =
          monitor.withProgress(done -> monitor.progress((before + done) / images.size()));
      try (ImageFile image = images.open(i)) {
        visitor.visit(i, image, new Filtering(image, recipe, share, scratch));
      } catch (FilterException e) {
        throw images.size() == 1
            ? e
            : new FilterException("In " + images.label(i) + ": " + e.getMessage(), e);
      }
    }
  }

  Format format() {
    return format;
  }

  long largestBytes() {
    return largestBytes;
  }

  /** Returns the engines that ran. */
  Set<String> writeTo(Destination results, Consumer<String> doubts) throws IOException {
    Set<String> engines = new HashSet<>();
    forEach(
        (index, image, filtering) -> {
          Output output = filtering.output();
          // Before the work, which the user may then want to stop.
          filtering.doubt().ifPresent(doubts);
          results.add(output, images.names().get(index));
          if (index == images.size() - 1) {
            results.finish();
          }
          engines.addAll(filtering.engines());
          notices.addAll(image.remarks().notices());
          format.loss(output.info()).ifPresent(notices::add);
        });
    return engines;
  }

  Set<String> notices() {
    return notices;
  }
}
