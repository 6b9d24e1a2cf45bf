package gpufilters.storage;

import gpufilters.FilterException;
import gpufilters.image.PixelType;
import gpufilters.image.VoxelSize;
import ij.ImagePlus;
import ij.ImageStack;
import ij.measure.Calibration;
import ij.process.ImageProcessor;
import ij.process.IntProcessor;
import java.util.Arrays;

/** The planes of an ImagePlus that are to be filtered: all of them, or the current one. */
final class InputImage {
  private final ImagePlus image;
  private final int bitDepth;
  private final int firstPlane;

  /** Channels, slices and frames. */
  private final int[] dimensions;

  /** Null for a single image, on which asking for a stack would make one. */
  private final ImageStack stack;

  /** Taken now, since closing the image empties its stack. Null for a virtual stack. */
  private final Object[] arrays;

  /** Null unless ImageJ reads the planes as they are shown. */
  private final VirtualPlanes virtual;

  private final int currentPlane;

  InputImage(ImagePlus image, boolean currentPlaneOnly) {
    ImageProcessor current = filterable(image);
    this.image = image;
    bitDepth = image.getBitDepth();
    boolean single = currentPlaneOnly || image.getStackSize() == 1;
    firstPlane = single ? image.getCurrentSlice() - 1 : 0;
    dimensions = single ? new int[] {1, 1, 1} : Arrays.copyOfRange(image.getDimensions(), 2, 5);
    stack = image.hasImageStack() ? image.getImageStack() : null;
    currentPlane = image.getCurrentSlice() - 1 - firstPlane;
    boolean isVirtual = stack != null && stack.isVirtual() && stack.size() > 1;
    virtual = isVirtual ? new VirtualPlanes(stack, bitDepth, quoted(image)) : null;
    if (single) {
      if (isVirtual) {
        virtual.check(firstPlane + 1);
      }
      arrays = new Object[] {current.getPixels()};
    } else {
      arrays = isVirtual ? null : Arrays.copyOf(stack.getImageArray(), planes());
    }
  }

  private static ImageProcessor filterable(ImagePlus image) {
    ImageProcessor current = image == null ? null : image.getProcessor();
    if (current == null || current.getPixels() == null) {
      throw new FilterException("There is no open image to filter. Open one first.");
    }
    if (image.getType() == ImagePlus.COLOR_256) {
      throw new FilterException(
          quoted(image)
              + " is 8-bit indexed colour: its pixels are positions in a palette, not intensities."
              + " Convert it with Image > Type > RGB Color first.");
    }
    if (current instanceof IntProcessor) {
      throw new FilterException(
          quoted(image) + " holds 32-bit integers. Convert it with Image > Type > 32-bit first.");
    }
    return current;
  }

  static String quoted(ImagePlus image) {
    return '"' + image.getTitle() + '"';
  }

  ImagePlus image() {
    return image;
  }

  boolean isRgb() {
    return bitDepth == 24;
  }

  /** The type of a plane, or of one colour of it. */
  PixelType type() {
    return bitDepth == 32 ? PixelType.FLOAT32 : bitDepth == 16 ? PixelType.UINT16 : PixelType.UINT8;
  }

  int channels() {
    return dimensions[0];
  }

  int slices() {
    return dimensions[1];
  }

  int frames() {
    return dimensions[2];
  }

  int planes() {
    return channels() * slices() * frames();
  }

  /** Among the planes to be filtered, from 0. */
  int currentPlane() {
    return currentPlane;
  }

  /** Whether the image forgets a change to a plane once another is shown. */
  boolean isVirtual() {
    return virtual != null;
  }

  /** Whether the planes to be filtered are yet to be read. */
  boolean isStreamed() {
    return arrays == null;
  }

  String label(int plane) {
    return stack == null
        ? image.getProp("Slice_Label")
        : stack.getSliceLabel(firstPlane + plane + 1);
  }

  /** The sizes that {@code scaled} divides by; 0 on an axis that is not calibrated. */
  double[] voxelSize(boolean alongTime) {
    Calibration calibration = image.getCalibration();
    double[] sizes =
        VoxelSize.inSpace(
            new double[] {calibration.pixelWidth, calibration.pixelHeight, calibration.pixelDepth},
            new String[] {calibration.getXUnit(), calibration.getYUnit(), calibration.getZUnit()});
    if (alongTime) {
      sizes[2] = calibration.frameInterval;
    }
    return sizes;
  }

  /** What each level becomes when ImageJ converts to 32-bit, or null if it stays as it is. */
  float[] calibratedValues() {
    Calibration calibration = image.getCalibration();
    float[] table = calibration.calibrated() ? calibration.getCTable() : null;
    boolean fits = table != null && !isRgb() && type().isInteger();
    return fits && table.length == type().maxLevel() + 1 ? table : null;
  }

  /** A plane's array. A virtual stack reads it now, and allows one caller at a time. */
  Object plane(int index) {
    return arrays != null ? arrays[index] : virtual.read(index + 1);
  }
}
