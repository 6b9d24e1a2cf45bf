package gpufilters;

import gpufilters.imagej.Notices;
import gpufilters.imagej.stack.ImageFilter;
import ij.ImagePlus;

/**
 * Applies filters to ImageJ's images. Any number of threads may call it at once.
 *
 * <pre>{@code
 * ImagePlus smooth = GpuFilters.apply(image, Filter.median(2).border(Border.MIRROR));
 * }</pre>
 */
public final class GpuFilters {
  private GpuFilters() {}

  /**
   * Filters every plane of an 8-bit, 16-bit, 32-bit or RGB image. An area selection limits what a
   * 2D filter changes.
   *
   * @return a new image, not shown, with the input's calibration, dimensions, LUTs, labels, overlay
   *     and Info, and the display range that ImageJ's own command would give; for {@link
   *     Filter#inPlace}, the image itself
   * @throws FilterException if the filter does not suit the image, or cannot run; the image is then
   *     unchanged
   * @throws java.util.concurrent.CancellationException if the calling thread is interrupted
   */
  public static ImagePlus apply(ImagePlus image, Filter filter) {
    return ImageFilter.run(image, filter.given(), Notices.LOGGED);
  }
}
