package gpufilters.storage;

import gpufilters.image.PixelType;
import ij.CompositeImage;
import ij.ImagePlus;
import ij.ImageStack;
import ij.measure.Calibration;
import ij.process.ImageProcessor;
import ij.process.LUT;
import java.awt.Color;
import java.awt.image.ColorModel;
import java.util.function.IntFunction;

/** Dresses a result's planes in the input's dimensions, calibration, LUTs, labels and Info. */
final class ResultImage {
  private static final Color[] COLOURS = {Color.RED, Color.GREEN, Color.BLUE};

  private final InputImage input;
  private final ImagePlus original;
  private final int bitDepth;

  /** Three where the colours of an RGB image became channels. */
  private final int split;

  private final boolean calibrated;
  private final boolean keepsRange;
  private final Calibration calibration;
  private final ColorModel colourModel;
  private final double[] range;

  /**
   * Notes what the input looks like now.
   *
   * @param calibrated whether its calibration function is applied to the pixels
   * @param keepsRange whether its display range suits the result
   */
  ResultImage(InputImage input, PixelType type, boolean calibrated, boolean keepsRange) {
    this.input = input;
    this.calibrated = calibrated;
    this.keepsRange = keepsRange;
    original = input.image();
    bitDepth = type == input.type() ? original.getBitDepth() : 32;
    split = input.isRgb() && bitDepth == 32 ? Layers.RGB : 1;
    calibration = original.getCalibration().copy();
    if (type != input.type() && !calibrated && calibration.calibrated()) {
      calibration.disableDensityCalibration();
    }
    if (input.isRgb()) {
      colourModel = null;
      range = new double[] {0, 255};
    } else if (original.isComposite()) {
      CompositeImage composite = (CompositeImage) original;
      LUT lut = composite.getChannelLut(input.planes() == 1 ? original.getChannel() : 1);
      colourModel = composite.getMode() == CompositeImage.GRAYSCALE ? null : lut.getColorModel();
      range = displayRange(lut.min, lut.max);
    } else {
      ImageProcessor shown = original.getProcessor();
      colourModel = shown.getColorModel();
      range = displayRange(shown.getMin(), shown.getMax());
    }
  }

  /** Adds a line to an image's Info. */
  static void addInfo(ImagePlus image, String earlier, String line) {
    String before = earlier == null ? "" : earlier.endsWith("\n") ? earlier : earlier + "\n";
    image.setProperty("Info", before + line + "\n");
  }

  int width() {
    return original.getWidth();
  }

  int height() {
    return original.getHeight();
  }

  int bitDepth() {
    return bitDepth;
  }

  int planes() {
    return input.planes() * split;
  }

  String label(int plane) {
    return input.label(plane / split);
  }

  /** Where a plane belongs, for those who have only its file. */
  String position(int plane) {
    int channels = input.channels() * split;
    int slices = input.slices();
    return ("c:" + (plane % channels + 1) + "/" + channels)
        + (" z:" + (plane / channels % slices + 1) + "/" + slices)
        + (" t:" + (plane / channels / slices + 1) + "/" + input.frames());
  }

  ImageStack stack(IntFunction<Object> planes) {
    ImageStack stack = new ImageStack(width(), height(), planes());
    for (int i = 0; i < planes(); i++) {
      stack.setPixels(planes.apply(i), i + 1);
      stack.setSliceLabel(label(i), i + 1);
    }
    return stack;
  }

  /** One plane as an image of its own. */
  ImagePlus onePlane(int plane, Object pixels) {
    ImageStack stack = new ImageStack(width(), height(), 1);
    stack.setPixels(pixels, 1);
    stack.setSliceLabel(label(plane), 1);
    return plain("", stack);
  }

  ImagePlus whole(String title, ImageStack stack, String infoLine) {
    ImagePlus result = plain(title, stack);
    int channels = input.channels() * split;
    result.setDimensions(channels, input.slices(), input.frames());
    result.setProperties(original.getPropertiesAsArray());
    addInfo(result, original.getInfoProperty(), infoLine);
    if (split > 1 || (original.isComposite() && channels > 1)) {
      result = composite(result);
    }
    if (result.getNDimensions() > 3 || (original.isHyperStack() && input.planes() > 1)) {
      result.setOpenAsHyperStack(true);
    }
    return result;
  }

  private ImagePlus plain(String title, ImageStack stack) {
    ImagePlus result = new ImagePlus(title, stack);
    result.setCalibration(calibration);
    if (bitDepth == 24) {
      return result;
    }
    ImageProcessor shown = result.getProcessor();
    shown.setColorModel(colourModel);
    // A range of 0 to 0 asks ImageJ to scan the pixels, and 8-bit images start at 0 to 255.
    boolean preset = range[0] == 0 && (range[1] == 0 || (bitDepth == 8 && range[1] == 255));
    if (keepsRange && !preset) {
      shown.setMinAndMax(range[0], range[1]);
      stack.update(shown);
    } else {
      stack.setColorModel(colourModel);
    }
    return result;
  }

  private CompositeImage composite(ImagePlus plain) {
    CompositeImage from = split > 1 ? null : (CompositeImage) original;
    CompositeImage result =
        new CompositeImage(plain, from == null ? CompositeImage.COMPOSITE : from.getMode());
    LUT[] luts = from == null ? new LUT[result.getNChannels()] : from.getLuts();
    for (int c = 0; c < luts.length; c++) {
      double[] shown = from == null ? range : displayRange(luts[c].min, luts[c].max);
      luts[c] = from == null ? LUT.createLutFromColor(COLOURS[c % split]) : luts[c];
      luts[c].min = shown[0];
      luts[c].max = shown[1];
    }
    result.setLuts(luts);
    if (from != null && from.getMode() == CompositeImage.COMPOSITE) {
      boolean[] active = from.getActiveChannels();
      System.arraycopy(active, 0, result.getActiveChannels(), 0, active.length);
    }
    if (!keepsRange) {
      result.resetDisplayRanges();
    }
    LUT first = result.getChannelLut(1);
    if (first.min != 0 || first.max != 0) {
      result.getProcessor().setMinAndMax(first.min, first.max);
    }
    return result;
  }

  private double[] displayRange(double min, double max) {
    double low = calibrated ? calibration.getCValue(min) : min;
    double high = calibrated ? calibration.getCValue(max) : max;
    return new double[] {Math.min(low, high), Math.max(low, high)};
  }
}
