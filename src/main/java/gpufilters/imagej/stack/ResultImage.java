package gpufilters.imagej.stack;

import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.run.FilteredImage;
import ij.CompositeImage;
import ij.ImagePlus;
import ij.ImageStack;
import ij.measure.Calibration;
import ij.process.ImageProcessor;
import ij.process.LUT;
import java.awt.Color;
import java.awt.image.ColorModel;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Dresses a result's planes in the input's dimensions, calibration, LUTs, labels and Info. */
final class ResultImage {
  private static final Color[] COLOURS = {Color.RED, Color.GREEN, Color.BLUE};

  private final InputImage input;
  final StackLayout layout;
  private final ImagePlus original;
  private final int bitDepth;

  /** Three where the colours of an RGB image became channels. */
  final int split;

  /** The axis that a projection has taken away, or null. */
  private final Axis projected;

  private final boolean calibrated;
  private final boolean keepsRange;
  private final Calibration calibration;
  private final ColorModel colourModel;

  /** The input's, in the result's values: one for each channel of a composite, otherwise one. */
  private final DisplayRange[] ranges;

  /** Notes what the input looks like now. */
  ResultImage(InputImage input, FilteredImage filtered, StackLayout layout) {
    this.input = input;
    this.layout = layout;
    projected = filtered.projection() == null ? null : filtered.depth();
    PixelType type = layout.type;
    calibrated = filtered.input().type() != input.type();
    keepsRange = filtered.effects().keepsRange();
    original = input.image();
    bitDepth = type == input.type() ? original.getBitDepth() : 32;
    split = input.isRgb() && bitDepth == 32 ? StackLayout.RGB : 1;
    calibration = original.getCalibration().copy();
    if (type != input.type() && !calibrated && calibration.calibrated()) {
      calibration.disableDensityCalibration();
    }
    if (input.isRgb()) {
      colourModel = null;
      ranges = new DisplayRange[split == 1 ? 1 : input.channels() * split];
      Arrays.fill(ranges, DisplayRange.BYTES);
    } else if (original.isComposite()) {
      CompositeImage composite = (CompositeImage) original;
      int first = input.planes() == 1 ? original.getChannel() : 1;
      boolean isGrey = composite.getMode() == CompositeImage.GRAYSCALE;
      colourModel = isGrey ? null : composite.getChannelLut(first).getColorModel();
      LUT[] luts = composite.getLuts();
      ranges = new DisplayRange[input.channels()];
      Arrays.setAll(ranges, c -> converted(luts[first - 1 + c].min, luts[first - 1 + c].max));
    } else {
      ImageProcessor shown = original.getProcessor();
      colourModel = shown.getColorModel();
      ranges = new DisplayRange[] {converted(shown.getMin(), shown.getMax())};
    }
  }

  /** Adds a line to an image's Info. */
  static void addInfo(ImagePlus image, String earlier, String line) {
    String before = earlier == null ? "" : earlier.endsWith("\n") ? earlier : earlier + "\n";
    image.setProperty("Info", before + line + "\n");
  }

  int bitDepth() {
    return bitDepth;
  }

  int planes() {
    return layout.planes();
  }

  String label(int plane) {
    return projected == null ? input.label(plane / split) : null;
  }

  /** Where a plane belongs, for those who have only its file. */
  String position(int plane) {
    Region box = layout.plane(plane);
    return ("c:" + (plane % layout.channels() + 1) + "/" + layout.channels())
        + (" z:" + (box.z() + 1) + "/" + layout.box.depth())
        + (" t:" + (box.start(Axis.T) + 1) + "/" + layout.box.size(Axis.T));
  }

  ImageStack stack(IntFunction<Object> planes) {
    ImageStack stack = new ImageStack(layout.box.width(), layout.box.height(), planes());
    for (int i = 0; i < planes(); i++) {
      stack.setPixels(planes.apply(i), i + 1);
      stack.setSliceLabel(label(i), i + 1);
    }
    return stack;
  }

  /** How many display ranges the result has. */
  int rangeCount() {
    return ranges.length;
  }

  DisplayRange inputRange(int plane) {
    return ranges[plane % ranges.length];
  }

  /** The result's range is not known until the end, so a file may have to find its own: null. */
  DisplayRange rangeOfFile(int plane) {
    return keepsRange ? inputRange(plane) : null;
  }

  /** One plane as an image of its own. */
  ImagePlus onePlane(int plane, Object pixels, DisplayRange range) {
    ImageStack stack = new ImageStack(layout.box.width(), layout.box.height(), 1);
    stack.setPixels(pixels, 1);
    stack.setSliceLabel(label(plane), 1);
    return plain("", stack, range);
  }

  /**
   * @param newRanges null for each that stays as the input's
   * @param shownPlane of the input, from 0
   */
  ImagePlus whole(
      String title, ImageStack stack, String infoLine, DisplayRange[] newRanges, int shownPlane) {
    DisplayRange[] shown = new DisplayRange[ranges.length];
    Arrays.setAll(shown, c -> newRanges[c] == null ? ranges[c] : newRanges[c]);
    ImagePlus result = plain(title, stack, shown[0]);
    result.setDimensions(layout.channels(), layout.box.depth(), layout.box.size(Axis.T));
    result.setProperties(original.getPropertiesAsArray());
    addInfo(result, original.getInfoProperty(), infoLine);
    if (shown.length > 1) {
      result = composite(result, shown);
    }
    if (result.getNDimensions() > 3 || (original.isHyperStack() && planes() > split)) {
      result.setOpenAsHyperStack(true);
    }
    if (shownPlane > 0) {
      int[] position = result.convertIndexToPosition(shownPlane * split + 1);
      result.setPositionWithoutUpdate(position[0], position[1], position[2]);
    }
    DisplayRange current = shown[shownPlane * split % shown.length];
    if (shown.length > 1 && (current.min != 0 || current.max != 0)) {
      result.getProcessor().setMinAndMax(current.min, current.max);
    }
    result.setOverlay(Overlays.copy(original, input.planes() == 1, split, projected));
    // A virtual stack finds its way back by this number.
    result.getProcessor().setSliceNumber(result.getCurrentSlice());
    return result;
  }

  private ImagePlus plain(String title, ImageStack stack, DisplayRange range) {
    ImagePlus result = new ImagePlus(title, stack);
    result.setCalibration(calibration);
    if (bitDepth == 24) {
      return result;
    }
    ImageProcessor shown = result.getProcessor();
    shown.setColorModel(colourModel);
    // A range of 0 to 0 asks ImageJ to scan the pixels, and 8-bit images start at 0 to 255.
    if (range == null
        || (range.min == 0 && (range.max == 0 || (bitDepth == 8 && range.max == 255)))) {
      stack.setColorModel(colourModel);
    } else {
      shown.setMinAndMax(range.min, range.max);
      stack.update(shown);
    }
    return result;
  }

  private CompositeImage composite(ImagePlus plain, DisplayRange[] shown) {
    CompositeImage from = split > 1 ? null : (CompositeImage) original;
    CompositeImage result =
        new CompositeImage(plain, from == null ? CompositeImage.COMPOSITE : from.getMode());
    LUT[] luts = from == null ? new LUT[shown.length] : from.getLuts();
    for (int c = 0; c < luts.length; c++) {
      luts[c] = from == null ? LUT.createLutFromColor(COLOURS[c % split]) : luts[c];
      luts[c].min = shown[c].min;
      luts[c].max = shown[c].max;
    }
    result.setLuts(luts);
    if (from != null && from.getMode() == CompositeImage.COMPOSITE) {
      boolean[] active = from.getActiveChannels();
      System.arraycopy(active, 0, result.getActiveChannels(), 0, active.length);
    }
    return result;
  }

  private DisplayRange converted(double min, double max) {
    double low = calibrated ? calibration.getCValue(min) : min;
    double high = calibrated ? calibration.getCValue(max) : max;
    return new DisplayRange(Math.min(low, high), Math.max(low, high));
  }
}
