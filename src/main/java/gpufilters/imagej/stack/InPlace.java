package gpufilters.imagej.stack;

import gpufilters.FilterException;
import gpufilters.engine.Parallel;
import gpufilters.image.PixelType;
import gpufilters.image.Pixels;
import gpufilters.image.Region;
import ij.CompositeImage;
import ij.ImagePlus;
import ij.Prefs;
import ij.Undo;
import ij.process.LUT;
import java.util.function.IntFunction;

/** Puts a complete result into the image it came from, so that a failure leaves that untouched. */
final class InPlace {
  private static final int PIXELS_PER_THREAD = 1 << 20;

  private InPlace() {}

  static void check(InputImage input, PixelType result) {
    if (result != input.type()) {
      throw new FilterException(
          "This filter gives 32-bit pixels, so in_place works on a 32-bit image only."
              + " Leave out in_place, or convert the image first.");
    }
    if (input.isVirtual()) {
      throw new FilterException(
          InputImage.quoted(input.image())
              + " is a virtual stack, which in_place cannot change. Use save_to=[folder].");
    }
  }

  /**
   * Copies into the image's own arrays, which scripts and processors may hold on to.
   *
   * @param box the part of each plane that the result's arrays hold
   * @param ranges as for {@link #setRanges}
   */
  static void replace(
      InputImage input,
      Region box,
      IntFunction<Object> result,
      DisplayRange[] ranges,
      String infoLine) {
    ImagePlus image = input.image();
    if (image.getProcessor() == null) {
      throw new FilterException("The image was closed while it was being filtered.");
    }
    UndoRecord record = new UndoRecord(image, input.planes());
    // As in ImageJ, one plane can be undone and a stack cannot.
    if (input.planes() == 1 && !Prefs.disableUndo) {
      SparePlanes.prepareUndo(image.getProcessor());
      image.getProcessor().snapshot();
      Undo.setup(Undo.FILTER, image);
    } else {
      image.getProcessor().setSnapshotPixels(null);
      Undo.reset();
    }
    Region band = box.plane(0).runs(PIXELS_PER_THREAD);
    Parallel.forEach(
        input.planes(),
        i ->
            Parallel.forEach(
                (int) box.plane(0).cellCount(band),
                n ->
                    Pixels.copy(
                        result.apply(i), box, input.plane(i), input.bounds(), box.cell(band, n))));
    ResultImage.addInfo(image, image.getInfoProperty(), infoLine);
    setRanges(image, ranges);
    record.watch(box, input.planes() == 1 ? result.apply(0) : null);
    image.changes = true;
    image.updateAndDraw();
  }

  /** Takes a range for each channel of a composite, and otherwise one. Null leaves it as it is. */
  static void setRanges(ImagePlus image, DisplayRange[] ranges) {
    for (int c = 0; c < ranges.length; c++) {
      if (ranges[c] == null) {
        continue;
      }
      if (image.isComposite()) {
        CompositeImage composite = (CompositeImage) image;
        LUT lut = composite.getChannelLut(c + 1);
        lut.min = ranges[c].min;
        lut.max = ranges[c].max;
        composite.setChannelLut(lut, c + 1);
      }
      if (!image.isComposite() || c + 1 == image.getC()) {
        image.getProcessor().setMinAndMax(ranges[c].min, ranges[c].max);
      }
    }
  }
}
