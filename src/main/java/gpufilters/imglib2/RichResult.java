package gpufilters.imglib2;

import static gpufilters.imglib2.Foreign.call;

import gpufilters.imagej.stack.StackLayout;
import gpufilters.run.FilteredImage;
import ij.ImagePlus;
import ij.process.LUT;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.display.ColorTable8;
import net.imglib2.img.ImgView;
import net.imglib2.img.cell.LazyCellImg;
import net.imglib2.type.Type;
import net.imglib2.type.numeric.RealType;
import net.imglib2.view.Views;

/** Makes filtered pixels into a Dataset or an ImgPlus that looks like the original. */
final class RichResult {
  private static final String SCIFIO_IMG_PLUS = "io.scif.img.SCIFIOImgPlus";

  private final RichImage original;
  private final RandomAccessibleInterval<?> source;
  private final Map<String, Object> properties;

  /** The image as which Fiji shows the original, or null. */
  private final ImagePlus window;

  RichResult(RichImage original) {
    this.original = original;
    source = original.imgPlus();
    properties = propertiesOf(source);
    window = original.window();
  }

  /**
   * @param title null to keep the name
   */
  Object of(RandomAccessibleInterval<?> pixels, String title, FilteredImage filtered) {
    boolean keepsRange = filtered.effects().keepsRange();
    boolean sameType = pixels.getType().getClass() == source.getType().getClass();
    // SCIFIO's subclass is kept, since a caller's variable may have that type.
    String kind = Foreign.isA(source, SCIFIO_IMG_PLUS) ? SCIFIO_IMG_PLUS : RichImage.IMG_PLUS;
    Object result = call(Foreign.type(kind, source), "new", asImg(pixels), source);
    if (title != null) {
      call(result, "setName", title);
    }
    if (!sameType || !keepsRange) {
      call(result, "setValidBits", ((RealType<?>) pixels.getType()).getBitsPerPixel());
    }
    copyDisplay(result, channel -> keepsRange || filtered.leavesAlone(channel));
    // Fiji would take the result for the original if it had that one's window or file reader.
    properties.forEach(
        (key, value) -> {
          if (!(value instanceof ImagePlus) && !String.valueOf(key).startsWith("scifio.")) {
            propertiesOf(result).put(key, value);
          }
        });
    Object dataset = original.dataset();
    if (dataset == null) {
      return result;
    }
    Class<?> type = Foreign.type("net.imagej.DefaultDataset", dataset);
    Object wrapped = call(type, "new", call(dataset, "getContext"), result);
    call(wrapped, "setRGBMerged", sameType && (Boolean) call(dataset, "isRGBMerged"));
    return wrapped;
  }

  /** Fiji shows planar storage as channels, and only a view as RGB. */
  @SuppressWarnings("unchecked") // Every result is of a native type.
  private <T extends Type<T>> Object asImg(RandomAccessibleInterval<?> pixels) {
    RandomAccessibleInterval<T> typed = (RandomAccessibleInterval<T>) pixels;
    boolean isRgb = window != null && window.getBitDepth() == 24;
    // A lazy cell image has no factory for its copies.
    boolean needsView = isRgb || typed instanceof LazyCellImg;
    return ImgView.wrap(needsView ? Views.interval(typed, typed) : typed);
  }

  /** A window's LUTs and ranges stay with the window: its Dataset does not have them. */
  private void copyDisplay(Object result, IntPredicate keepsRange) {
    int axis = original.labels().indexOf("Channel");
    int channels = axis < 0 ? 1 : (int) source.dimension(axis);
    LUT[] luts = window == null ? new LUT[0] : window.getLuts();
    boolean fromWindow = luts.length > 0 && (luts.length == 1 || luts.length == channels);
    for (int c : IntStream.range(0, channels).filter(keepsRange).toArray()) {
      LUT lut = fromWindow ? luts[c % luts.length] : null;
      call(
          result,
          "setChannelMinimum",
          c,
          fromWindow ? lut.min : call(source, "getChannelMinimum", c));
      call(
          result,
          "setChannelMaximum",
          c,
          fromWindow ? lut.max : call(source, "getChannelMaximum", c));
    }
    if (fromWindow) {
      Object[] tables = Arrays.stream(luts).map(RichResult::table).toArray();
      call(result, "initializeColorTables", window.getStackSize());
      for (int plane = 0; plane < window.getStackSize(); plane++) {
        call(result, "setColorTable", tables[plane % tables.length], plane);
      }
    }
  }

  private static ColorTable8 table(LUT lut) {
    byte[][] colours = new byte[StackLayout.RGB][lut.getMapSize()];
    lut.getReds(colours[0]);
    lut.getGreens(colours[1]);
    lut.getBlues(colours[2]);
    return new ColorTable8(colours);
  }

  @SuppressWarnings("unchecked")
  private static Map<String, Object> propertiesOf(Object imgPlus) {
    return (Map<String, Object>) call(imgPlus, "getProperties");
  }
}
