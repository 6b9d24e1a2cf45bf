package gpufilters;

import gpufilters.imagej.Notices;
import gpufilters.imglib2.ImgLib2Version;
import gpufilters.imglib2.IntervalFilter;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.NativeType;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.real.FloatType;

/**
 * Applies filters to ImageJ2's Dataset and ImgPlus, and to ImgLib2's array, planar and cell images
 * and views. This is the only class of the API that needs ImgLib2, in version 7.0.0 or later.
 *
 * <pre>{@code
 * Dataset clean = ImgLib2Filters.apply(dataset, Filter.median(2));
 * RandomAccessibleInterval<UnsignedShortType> smooth =
 *     ImgLib2Filters.apply(volume, "XYZ", Filter.gaussian(2, 2, 1));
 * }</pre>
 *
 * <p>A Dataset or an ImgPlus brings its axes and its calibration. Its result is of the same kind,
 * with the same axes, colour tables and name. For other images, the axes name each dimension in
 * order with X, Y, C, Z or T; X and Y must be among them.
 *
 * <p>The result is new and covers the same interval. It lies in memory, unless the filter is {@link
 * Filter#virtual}. Borders lie at the interval's edges. The input is never changed, and is read by
 * several threads at once.
 */
public final class ImgLib2Filters {
  private ImgLib2Filters() {}

  /**
   * Filters a Dataset or an ImgPlus. A Dataset may change its pixel type; an ImgPlus keeps it.
   *
   * @throws FilterException if the image is neither, or the filter does not suit it or cannot run
   */
  public static <I extends RandomAccessibleInterval<?>> I apply(I image, Filter filter) {
    @SuppressWarnings("unchecked") // The result is of the image's kind.
    I result = (I) run(image, null, filter, null, false);
    return result;
  }

  /**
   * Filters an image of UnsignedByteType, UnsignedShortType or FloatType, and keeps its type.
   *
   * @param axes must agree with those of a Dataset or an ImgPlus, and can name its unknown ones
   * @param spacing the voxel's size on each axis, for {@link Filter#scaled}; otherwise nothing
   * @throws FilterException if the filter does not suit the image, or cannot run
   */
  @SuppressWarnings("unchecked") // A filter that would change the type is refused.
  public static <T extends NativeType<T>> RandomAccessibleInterval<T> apply(
      RandomAccessibleInterval<T> image, String axes, Filter filter, double... spacing) {
    return (RandomAccessibleInterval<T>) run(image, axes, filter, spacing, false);
  }

  /**
   * Converts a Dataset or an ImgPlus of any real type to 32-bit, then filters it.
   *
   * @return a Dataset or an ImgPlus, as the image is
   * @throws FilterException if the image is neither, or the filter does not suit it or cannot run
   */
  public static RandomAccessibleInterval<FloatType> applyAsFloat(
      RandomAccessibleInterval<? extends RealType<?>> image, Filter filter) {
    return applyAsFloat(image, null, filter);
  }

  /**
   * Converts an image of any real type to 32-bit, then filters it.
   *
   * @param axes must agree with those of a Dataset or an ImgPlus, and can name its unknown ones
   * @param spacing the voxel's size on each axis, for {@link Filter#scaled}; otherwise nothing
   * @throws FilterException if the filter does not suit the image, or cannot run
   */
  @SuppressWarnings("unchecked") // The output is 32-bit.
  public static RandomAccessibleInterval<FloatType> applyAsFloat(
      RandomAccessibleInterval<? extends RealType<?>> image,
      String axes,
      Filter filter,
      double... spacing) {
    return (RandomAccessibleInterval<FloatType>)
        run(image, axes, filter.output32Bit(), spacing, true);
  }

  private static Object run(
      Object image, String axes, Filter filter, double[] spacing, boolean mayChangeType) {
    ImgLib2Version.checkImage(image);
    return new IntervalFilter(image, axes, filter.given(), spacing)
        .run(mayChangeType, Notices.LOGGED);
  }
}
