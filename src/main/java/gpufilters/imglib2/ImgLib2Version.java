package gpufilters.imglib2;

import gpufilters.FilterException;

/** Looks at ImgLib2 before any class that needs it loads, since it may be absent or too old. */
public final class ImgLib2Version {
  private static final String INTERVAL = "net.imglib2.RandomAccessibleInterval";

  private ImgLib2Version() {}

  /** Passes an ImgLib2 image, if that library has all that we call. */
  public static void checkImage(Object image) {
    if (!Foreign.isA(image, INTERVAL)) {
      throw new FilterException(
          "The image must be an ImagePlus, a Dataset or another RandomAccessibleInterval, but is "
              + (image == null ? "null." : "a " + image.getClass().getName() + "."));
    }
    Class<?> interval = Foreign.type(INTERVAL, image);
    try {
      interval.getMethod("getType");
    } catch (NoSuchMethodException e) {
      String version = interval.getPackage().getImplementationVersion();
      throw new FilterException(
          "GPU Filters needs ImgLib2 7.0.0 or later, but this one is "
              + (version == null ? "older" : version)
              + ". Update it (in Fiji: Help > Update...), or pass an ImagePlus.",
          e);
    }
  }
}
