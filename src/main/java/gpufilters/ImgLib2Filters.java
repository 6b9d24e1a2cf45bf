package gpufilters;

import gpufilters.storage.IntervalFilter;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.NativeType;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.real.FloatType;

/**
 * Applies filters to ImgLib2 images: array, planar and cell images, views, and ImageJ2's Dataset.
 * This is the only class of the API that needs ImgLib2.
 *
 * <pre>{@code
 * RandomAccessibleInterval<UnsignedShortType> smooth =
 *     ImgLib2Filters.apply(volume, "XYZ", Filter.gaussian(2, 2, 1));
 * }</pre>
 *
 * <p>The axes name each dimension in order with X, Y, C, Z or T; X and Y must be among them. The
 * result is new, lies in memory and covers the same interval. Borders lie at the interval's edges.
 * The input is never changed, and is read by several threads at once.
 */
public final class ImgLib2Filters {
  private ImgLib2Filters() {}

  /**
   * Filters an image of UnsignedByteType, UnsignedShortType or FloatType, and keeps its type.
   *
   * @param spacing the voxel's size on each axis, for {@link Filter#scaled}; otherwise nothing
   * @throws FilterException if the filter does not suit the image, or cannot run
   */
  @SuppressWarnings("unchecked") // A filter that would change the type is refused.
  public static <T extends NativeType<T>> RandomAccessibleInterval<T> apply(
      RandomAccessibleInterval<T> image, String axes, Filter filter, double... spacing) {
    return (RandomAccessibleInterval<T>)
        new IntervalFilter(image, axes, filter.given(), spacing).run(false, new CallerMonitor());
  }

  /**
   * Converts an image of any real type to 32-bit, then filters it.
   *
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
        new IntervalFilter(image, axes, filter.output32Bit().given(), spacing)
            .run(true, new CallerMonitor());
  }
}
