package gpufilters;

import gpufilters.filters.Background;
import gpufilters.filters.Chain;
import gpufilters.filters.Convolve;
import gpufilters.filters.DifferenceOfGaussians;
import gpufilters.filters.Filters;
import gpufilters.filters.Hessian;
import gpufilters.filters.Outliers;
import gpufilters.filters.Rank;
import gpufilters.filters.Unsharp;
import gpufilters.image.Axis;
import gpufilters.options.Channels;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A filter with its options, to be run by {@link GpuFilters} or {@link ImgLib2Filters}.
 *
 * <pre>{@code
 * Filter clean = Filter.chain(Filter.median(1), Filter.gaussian(10).subtract());
 * }</pre>
 *
 * <p>Filters are immutable values: each method returns a new one. Names and defaults are those of
 * the macro commands, and sizes are in pixels unless {@link #scaled}. A bad value gets a {@link
 * FilterException} at once; a bad combination gets one when the filter is applied, before any work.
 */
public final class Filter {
  private final Options options;

  private Filter(Options options) {
    this.options = options;
  }

  /** ImageJ's Gaussian Blur, on each plane. */
  public static Filter gaussian(double sigma) {
    return of(Filters.GAUSSIAN).with(Keys.SIGMA, sigma);
  }

  /** A Gaussian blur with a sigma for each axis; 0 skips an axis. */
  public static Filter gaussian(double sigmaX, double sigmaY, double sigmaZ) {
    return gaussian(sigmaX).withSigmas(sigmaY, sigmaZ);
  }

  /** The mean of a square of this radius, on each plane. */
  public static Filter box(double radius) {
    return of(Filters.BOX).with(Keys.RADIUS, radius);
  }

  /** The mean of a window with a radius for each axis; 3D if that for z is above 0. */
  public static Filter box(double radiusX, double radiusY, double radiusZ) {
    return box(radiusX).withRadii(radiusY, radiusZ);
  }

  /** The median of ImageJ's disc of this radius, on each plane. */
  public static Filter median(double radius) {
    return of(Filters.MEDIAN).with(Keys.RADIUS, radius);
  }

  /** The median of a window with a radius for each axis; 3D if that for z is above 0. */
  public static Filter median(double radiusX, double radiusY, double radiusZ) {
    return median(radiusX).withRadii(radiusY, radiusZ);
  }

  /** The lowest value of ImageJ's disc of this radius, on each plane. */
  public static Filter minimum(double radius) {
    return of(Filters.MINIMUM).with(Keys.RADIUS, radius);
  }

  /** The lowest value of a window with a radius for each axis; 3D if that for z is above 0. */
  public static Filter minimum(double radiusX, double radiusY, double radiusZ) {
    return minimum(radiusX).withRadii(radiusY, radiusZ);
  }

  /** The highest value of ImageJ's disc of this radius, on each plane. */
  public static Filter maximum(double radius) {
    return of(Filters.MAXIMUM).with(Keys.RADIUS, radius);
  }

  /** The highest value of a window with a radius for each axis; 3D if that for z is above 0. */
  public static Filter maximum(double radiusX, double radiusY, double radiusZ) {
    return maximum(radiusX).withRadii(radiusY, radiusZ);
  }

  /** A percentile, from 0 to 100, of ImageJ's disc of this radius, on each plane. */
  public static Filter percentile(double percentile, double radius) {
    return of(Filters.PERCENTILE).with(Rank.PERCENTILE, percentile).with(Keys.RADIUS, radius);
  }

  /** A percentile of a window with a radius for each axis; 3D if that for z is above 0. */
  public static Filter percentile(
      double percentile, double radiusX, double radiusY, double radiusZ) {
    return percentile(percentile, radiusX).withRadii(radiusY, radiusZ);
  }

  /** ImageJ's Mean, on each plane. */
  public static Filter mean(double radius) {
    return of(Filters.MEAN).with(Keys.RADIUS, radius);
  }

  /**
   * The mean of a disc or an ellipsoid with a radius for each axis; 3D if that for z is above 0.
   */
  public static Filter mean(double radiusX, double radiusY, double radiusZ) {
    return mean(radiusX).withRadii(radiusY, radiusZ);
  }

  /** ImageJ's Variance, on each plane. */
  public static Filter variance(double radius) {
    return of(Filters.VARIANCE).with(Keys.RADIUS, radius);
  }

  /** The variance of a window with a radius for each axis; 3D if that for z is above 0. */
  public static Filter variance(double radiusX, double radiusY, double radiusZ) {
    return variance(radiusX).withRadii(radiusY, radiusZ);
  }

  /** A minimum and then a maximum, on each plane. */
  public static Filter opening(double radius) {
    return of(Filters.OPENING).with(Keys.RADIUS, radius);
  }

  /** An opening with a radius for each axis; 3D if that for z is above 0. */
  public static Filter opening(double radiusX, double radiusY, double radiusZ) {
    return opening(radiusX).withRadii(radiusY, radiusZ);
  }

  /** A maximum and then a minimum, on each plane. */
  public static Filter closing(double radius) {
    return of(Filters.CLOSING).with(Keys.RADIUS, radius);
  }

  /** A closing with a radius for each axis; 3D if that for z is above 0. */
  public static Filter closing(double radiusX, double radiusY, double radiusZ) {
    return closing(radiusX).withRadii(radiusY, radiusZ);
  }

  /** ImageJ's Top Hat, on each plane. */
  public static Filter topHat(double radius) {
    return of(Filters.TOP_HAT).with(Keys.RADIUS, radius);
  }

  /** A top hat with a radius for each axis; 3D if that for z is above 0. */
  public static Filter topHat(double radiusX, double radiusY, double radiusZ) {
    return topHat(radiusX).withRadii(radiusY, radiusZ);
  }

  /** ImageJ's Remove Outliers, on each plane: bright ones, unless {@link #darkOutliers}. */
  public static Filter removeOutliers(double radius, double threshold) {
    return of(Filters.OUTLIERS).with(Outliers.THRESHOLD, threshold).with(Keys.RADIUS, radius);
  }

  /** Remove Outliers with a radius for each axis; 3D if that for z is above 0. */
  public static Filter removeOutliers(
      double radiusX, double radiusY, double radiusZ, double threshold) {
    return removeOutliers(radiusX, threshold).withRadii(radiusY, radiusZ);
  }

  /** ImageJ's Subtract Background, with a rolling ball of this radius. */
  public static Filter subtractBackground(double radius) {
    return of(Filters.BACKGROUND).with(Background.ROLLING, radius);
  }

  /** ImageJ's Find Edges. */
  public static Filter findEdges() {
    return of(Filters.EDGES);
  }

  /** The sum of a Gaussian blur's second derivatives on each plane, as 32-bit pixels. */
  public static Filter laplacianOfGaussian(double sigma) {
    return of(Filters.LOG).with(Keys.SIGMA, sigma);
  }

  /** A Laplacian of Gaussian with a sigma for each axis; 0 leaves an axis out. */
  public static Filter laplacianOfGaussian(double sigmaX, double sigmaY, double sigmaZ) {
    return laplacianOfGaussian(sigmaX).withSigmas(sigmaY, sigmaZ);
  }

  /** The steepness of a Gaussian blur on each plane, as 32-bit pixels. */
  public static Filter gradientMagnitude(double sigma) {
    return of(Filters.GRADIENT).with(Keys.SIGMA, sigma);
  }

  /** A gradient magnitude with a sigma for each axis; 0 leaves an axis out. */
  public static Filter gradientMagnitude(double sigmaX, double sigmaY, double sigmaZ) {
    return gradientMagnitude(sigmaX).withSigmas(sigmaY, sigmaZ);
  }

  /** An {@link #eigenvalue} of a Gaussian blur's curvature on each plane, as 32-bit pixels. */
  public static Filter hessian(double sigma) {
    return of(Filters.HESSIAN).with(Keys.SIGMA, sigma);
  }

  /** A Hessian with a sigma for each axis; 0 leaves an axis out. */
  public static Filter hessian(double sigmaX, double sigmaY, double sigmaZ) {
    return hessian(sigmaX).withSigmas(sigmaY, sigmaZ);
  }

  /** ImageJ's Convolve with a mask as it would be typed, such as {@code "1 2 1; 2 4 2; 1 2 1"}. */
  public static Filter convolve(String mask) {
    return of(Filters.CONVOLVE).withText(Convolve.MASK, mask);
  }

  /** ImageJ's Convolve with the weights {@code rows[y][x]}, which are copied. */
  public static Filter convolve(float[][] rows) {
    return convolve(new float[][][] {rows});
  }

  /** Convolve with the 3D mask {@code planes[z][y][x]}, which is copied. */
  public static Filter convolve(float[][][] planes) {
    return of(Filters.CONVOLVE).with(Convolve.MASK, Convolve.maskOf(planes));
  }

  /** The first blur minus the second, as signed 32-bit pixels. */
  public static Filter differenceOfGaussians(double sigma, double sigma2) {
    return of(Filters.DOG).with(Keys.SIGMA, sigma).with(DifferenceOfGaussians.SIGMA2, sigma2);
  }

  /** The first 3D blur minus the second, as signed 32-bit pixels. */
  public static Filter differenceOfGaussians(
      double sigma, double sigma2, double sigmaZ, double sigma2Z) {
    return differenceOfGaussians(sigma, sigma2)
        .with(Keys.SIGMA_Z, sigmaZ)
        .with(DifferenceOfGaussians.SIGMA2_Z, sigma2Z);
  }

  /** ImageJ's Unsharp Mask, with a weight from 0 to below 1. */
  public static Filter unsharpMask(double sigma, double weight) {
    return of(Filters.UNSHARP).with(Keys.SIGMA, sigma).with(Unsharp.WEIGHT, weight);
  }

  /**
   * The filters one after another, with one upload and one download. A step may be a chain, and may
   * have a border, {@link #subtract} or {@link #divide}; the other shared options, such as {@link
   * #device}, go on the chain.
   */
  public static Filter chain(Filter... steps) {
    return new Filter(
        Chain.of(Arrays.stream(steps).map(Filter::given).collect(Collectors.toList())));
  }

  /**
   * A filter as a macro would name it, which reaches every key.
   *
   * @param name a short name such as "median", or a menu label such as "GPU Median..."
   * @param options such as "radius=2 border=mirror"
   */
  public static Filter parse(String name, String options) {
    return new Filter(Options.parse(Filters.named(name), options));
  }

  /** Sets the window of a filter with a radius. */
  public Filter shape(Shape shape) {
    return with(Keys.SHAPE, Objects.requireNonNull(shape));
  }

  /** Sets what the filter reads beyond the image's edge. */
  public Filter border(Border border) {
    Options plain = border == Border.CONSTANT ? options : options.without(Keys.BORDER_VALUE);
    return new Filter(plain).with(Keys.BORDER, Objects.requireNonNull(border));
  }

  /** Reads this value beyond the edge. On an integer image it must be one of the levels. */
  public Filter constantBorder(double value) {
    return border(Border.CONSTANT).with(Keys.BORDER_VALUE, value);
  }

  /**
   * Divides a mask by the sum of its weights, unless that is 0, or multiplies a Laplacian by sigma
   * squared.
   */
  public Filter normalize() {
    return with(Convolve.NORMALIZE, true);
  }

  /** Reverses a mask on every axis, which makes a true convolution of it. */
  public Filter flip() {
    return with(Convolve.FLIP, true);
  }

  /** Tells Subtract Background or Top Hat that the objects look darker than their background. */
  public Filter lightBackground() {
    return with(Background.LIGHT, true);
  }

  /** Has Subtract Background give the background itself. */
  public Filter createBackground() {
    return with(Background.CREATE, true);
  }

  /** Has Subtract Background roll its ball on the pixels as they are. */
  public Filter disableSmoothing() {
    return with(Background.DISABLE, true);
  }

  /** Has Subtract Background treat each colour of an RGB image, and not its brightness. */
  public Filter separateColors() {
    return with(Background.SEPARATE, true);
  }

  /** Has Remove Outliers replace the pixels that look darker than the median. */
  public Filter darkOutliers() {
    return with(Outliers.BRIGHT, false);
  }

  /** Chooses a Hessian's "largest", "middle" or "smallest" eigenvalue, by signed value. */
  public Filter eigenvalue(String which) {
    return withText(Hessian.EIGENVALUE, which);
  }

  /** Gives the input minus the filtered image, as ImageJ's Image Calculator would. */
  public Filter subtract() {
    return with(Keys.SUBTRACT, true);
  }

  /** Gives the input divided by the filtered image, as 32-bit pixels: a flat-field correction. */
  public Filter divide() {
    return with(Keys.DIVIDE, true);
  }

  /** Filters only these channels, counted from 1. The others keep their values. */
  public Filter channels(int... channels) {
    return with(Keys.CHANNELS, new Channels(channels));
  }

  /** Gives ImageJ's Z Project of the filtered image: "max", "min", "mean" or "sum". */
  public Filter project(String method) {
    return withText(Keys.PROJECT, method);
  }

  /**
   * Filters pixels only when they are read, and keeps a bounded number of them. The result is a
   * virtual stack, or in ImgLib2 a cell image that any number of threads may read. It goes on
   * reading the input, which must therefore not change.
   */
  public Filter virtual() {
    return with(Keys.VIRTUAL, true);
  }

  /** Reads the sizes in the image's unit. */
  public Filter scaled() {
    return with(Keys.SCALED, true);
  }

  /** Converts to 32-bit, then filters. RGB gives a composite of three channels. */
  public Filter output32Bit() {
    return with(Keys.TO_FLOAT, true);
  }

  /** Runs the sizes for z, and a projection, through time instead. */
  public Filter alongTime() {
    return with(Keys.ALONG, Axis.T);
  }

  /** Chooses "auto", "gpu", "opencl", "java", "all", a device's index or part of its name. */
  public Filter device(String device) {
    return withText(Keys.DEVICE, device);
  }

  /** Sets the result's title. */
  public Filter title(String title) {
    return withText(Keys.TITLE, title);
  }

  /** Writes one TIFF per plane into a new or empty folder; the result is a virtual stack. */
  public Filter saveTo(Path folder) {
    return withText(Keys.SAVE_TO, folder.toString());
  }

  /** Changes the image itself, once the whole result is ready. */
  public Filter inPlace() {
    return with(Keys.IN_PLACE, true);
  }

  /** Filters the image's current plane only. */
  public Filter currentSlice() {
    return with(Keys.SLICE, true);
  }

  /** The short name, for {@link #parse}. */
  public String name() {
    return options.kind().shortName();
  }

  /** The macro options, for {@link #parse} or a macro. They are the same under every locale. */
  public String options() {
    return options.toText();
  }

  Options given() {
    return options;
  }

  private static Filter of(FilterKind kind) {
    return new Filter(Options.of(kind));
  }

  private Filter withSigmas(double sigmaY, double sigmaZ) {
    return with(Keys.SIGMA_Y, sigmaY).with(Keys.SIGMA_Z, sigmaZ);
  }

  private Filter withRadii(double radiusY, double radiusZ) {
    return with(Keys.RADIUS_Y, radiusY).with(Keys.RADIUS_Z, radiusZ);
  }

  private <T> Filter with(Key<T> key, T value) {
    return new Filter(options.with(key, value));
  }

  private Filter withText(Key<?> key, String text) {
    return new Filter(options.withText(key, text));
  }

  /** Filters are equal if they have the same name and were given the same options. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Filter && options.equals(((Filter) other).options);
  }

  @Override
  public int hashCode() {
    return options.hashCode();
  }

  /** The name and the options, as in a step of a chain. */
  @Override
  public String toString() {
    return options.toString();
  }
}
