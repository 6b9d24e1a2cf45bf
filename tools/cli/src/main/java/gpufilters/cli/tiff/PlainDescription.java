package gpufilters.cli.tiff;

import com.fasterxml.jackson.databind.JsonNode;
import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Json;
import ij.measure.Calibration;
import java.util.List;
import net.algart.matrices.tiff.TiffIFD;
import net.algart.matrices.tiff.tags.TagRational;
import net.algart.matrices.tiff.tags.Tags;

/** The axes and scale of a TIFF file that is neither ImageJ's nor OME's. */
final class PlainDescription {
  static final int INCH = 2;
  static final int CENTIMETRE = 3;
  private static final double SCREEN_PIXEL_INCHES = 1.0 / 72;
  static final double MICRONS_PER_CENTIMETRE = 10_000;

  private PlainDescription() {}

  /** The pages are slices, unless Python's tifffile has noted other axes. */
  static Stacking read(String description, Pages pages) {
    Calibration calibration = calibration(pages.first());
    if (!description.startsWith("{\"shape\"")) {
      return new Stacking(1, pages.count(), 1, plane -> plane, calibration, List.of());
    }
    JsonNode note = Json.parse(description, "The description");
    JsonNode shape = note.path("shape");
    int last = shape.size() - 1;
    while (last > 1 && shape.get(last).asInt() == 1 && pages.layout().width() > 1) {
      last--;
    }
    int pageAxes = pages.layout().samples() > 1 ? 3 : 2;
    String axes = note.path("axes").asText("");
    int[] sizes = {1, 1, 1};
    StringBuilder order = new StringBuilder();
    for (int i = last - pageAxes; i >= 0; i--) {
      int size = FileLimits.side(shape.get(i).asLong(), "the length of an axis");
      int axis = i < axes.length() ? "CZT".indexOf(axes.charAt(i)) : -1;
      if (size > 1) {
        axis = axis < 0 ? 1 : axis;
        if (sizes[axis] > 1) {
          throw new FilterException(
              "The array has the shape "
                  + shape
                  + ", but nothing says which axis is z, time or channel. Give tifffile"
                  + " metadata={'axes': 'TZCYX'} or the like.");
        }
        sizes[axis] = size;
        order.append("CZT".charAt(axis));
      }
    }
    double planes = (double) sizes[0] * sizes[1] * sizes[2];
    pages.extendTo((int) planes);
    // A file that was appended to page by page describes only the first.
    if (planes == 1) {
      return read("", pages);
    }
    Stacking.checkPlanes(planes, pages.count());
    return new Stacking(
        sizes[0],
        sizes[1],
        sizes[2],
        Stacking.inOrder(order.toString(), sizes[0], sizes[1], sizes[2]),
        calibration,
        List.of());
  }

  /** The resolution tags, read as ImageJ reads them. */
  private static Calibration calibration(TiffIFD page) {
    Calibration calibration = new Calibration();
    int unit = page.optInt(Tags.RESOLUTION_UNIT, 1);
    double width = pixelSize(page, Tags.X_RESOLUTION);
    if (unit == CENTIMETRE || (unit == INCH && width != SCREEN_PIXEL_INCHES)) {
      boolean microscopic = unit == CENTIMETRE && width <= 0.001;
      double factor = microscopic ? MICRONS_PER_CENTIMETRE : 1;
      calibration.pixelWidth = factor * width;
      calibration.pixelHeight = factor * pixelSize(page, Tags.Y_RESOLUTION);
      calibration.setUnit(microscopic ? "um" : unit == INCH ? "inch" : "cm");
    }
    return calibration;
  }

  static double pixelSize(TiffIFD page, int tag) {
    if (page.get(tag) instanceof TagRational resolution) {
      // The library reads both halves as signed.
      double pixels = Integer.toUnsignedLong((int) resolution.getNumerator());
      double length = Integer.toUnsignedLong((int) resolution.getDenominator());
      return pixels > 0 && length > 0 ? length / pixels : 1;
    }
    return 1;
  }
}
