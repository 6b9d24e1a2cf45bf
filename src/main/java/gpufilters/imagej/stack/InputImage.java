package gpufilters.imagej.stack;

import gpufilters.FilterException;
import gpufilters.image.Block;
import gpufilters.image.Image;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Streaming;
import ij.ImagePlus;
import ij.ImageStack;
import ij.measure.Calibration;
import ij.process.ImageProcessor;
import ij.process.IntProcessor;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The planes of an ImagePlus that are to be filtered: all of them, or the current one. */
final class InputImage implements Image, Calibrated {
  private final ImagePlus image;

  private final StackLayout layout;

  /** Null for a single image, on which asking for a stack would make one. */
  private final ImageStack stack;

  /** Taken now, since closing the image empties its stack. Null for a virtual stack. */
  private final Object[] arrays;

  /** Null unless ImageJ reads the planes as they are shown. */
  private final VirtualPlanes virtual;

  /** Taken now too. Null if the planes are yet to be read. */
  private final String[] labels;

  private final int currentPlane;
  private final Calibration calibration;
  private final boolean hasInvertedLut;

  /** Null if the planes are in memory. */
  private PlaneCache cache;

  InputImage(ImagePlus image, boolean currentPlaneOnly) {
    ImageProcessor current = filterable(image);
    this.image = image;
    calibration = image.getCalibration();
    hasInvertedLut = current.isInvertedLut();
    int bitDepth = image.getBitDepth();
    boolean single = currentPlaneOnly || image.getStackSize() == 1;
    int firstPlane = single ? image.getCurrentSlice() - 1 : 0;
    int[] size = single ? new int[] {0, 0, 1, 1, 1} : image.getDimensions();
    int channels = size[2] * (bitDepth == 24 ? StackLayout.RGB : 1);
    layout =
        new StackLayout(
            Region.ofSize(image.getWidth(), image.getHeight(), size[3], channels, size[4]),
            bitDepth == 32
                ? PixelType.FLOAT32
                : bitDepth == 16 ? PixelType.UINT16 : PixelType.UINT8,
            bitDepth == 24);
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
      arrays = isVirtual ? null : Arrays.copyOf(stack.getImageArray(), layout.planes());
    }
    labels = arrays == null ? null : new String[arrays.length];
    for (int i = 0; labels != null && i < labels.length; i++) {
      labels[i] =
          stack == null ? image.getProp("Slice_Label") : stack.getSliceLabel(firstPlane + i + 1);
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

  StackLayout layout() {
    return layout;
  }

  @Override
  public boolean isRgb() {
    return layout.isRgb();
  }

  @Override
  public boolean isSigned() {
    return calibration.isSigned16Bit();
  }

  @Override
  public boolean hasInvertedLut() {
    return hasInvertedLut;
  }

  @Override
  public PixelType type() {
    return layout.type;
  }

  @Override
  public Region bounds() {
    return layout.box;
  }

  int channels() {
    return layout.channels();
  }

  int planes() {
    return layout.planes();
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
    if (labels != null) {
      return labels[plane];
    }
    return stack.size() == planes() ? stack.getSliceLabel(plane + 1) : null;
  }

  @Override
  public Calibration calibration() {
    return calibration;
  }

  @Override
  public float[] values() {
    float[] table = calibration.calibrated() ? calibration.getCTable() : null;
    boolean fits = table != null && !isRgb() && type().isInteger();
    return fits && table.length == type().maxLevel() + 1 ? table : null;
  }

  /** A plane's array. A virtual stack reads it now, and allows one caller at a time. */
  Object plane(int index) {
    return arrays != null ? arrays[index] : virtual.read(index + 1);
  }

  /** To be called before a virtual stack is read in blocks. */
  void keepIn(PlaneCache planes) {
    cache = planes;
  }

  @Override
  public Streaming streaming() {
    return cache == null ? Streaming.NONE : cache;
  }

  /** The array that holds a region of one plane. It may have only some of the rows. */
  Object arrayOf(Region region) {
    return cache == null ? plane(layout.index(region)) : cache.get(layout.index(region));
  }

  /** Where that region lies in it. */
  Region locate(Region region) {
    return cache == null ? region : cache.locate(region);
  }

  @Override
  public void read(Block target) {
    if (cache == null && !isRgb()) {
      target.fillFrom(i -> plane(layout.index(target.bounds(), i)), bounds());
    } else {
      target.forEachPlane(this::readPlane);
    }
  }

  private void readPlane(Block target) {
    Region region = locate(target.bounds());
    Object array = arrayOf(region);
    if (!isRgb()) {
      target.from(0, region).fillFrom(only -> array, bounds());
      return;
    }
    int[] plane = (int[]) array;
    int shift = StackLayout.shift(region);
    ByteBuffer pixels = (ByteBuffer) target.pixels();
    byte[] row = new byte[region.width()];
    for (int y = 0; y < region.height(); y++) {
      int offset = layout.offset(region) + y * bounds().width();
      for (int x = 0; x < row.length; x++) {
        row[x] = (byte) (plane[offset + x] >> shift);
      }
      pixels.put(row);
    }
  }
}
