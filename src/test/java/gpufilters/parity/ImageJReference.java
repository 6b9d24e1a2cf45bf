package gpufilters.parity;

import gpufilters.Shape;
import gpufilters.graph.Mask;
import gpufilters.graph.Projection;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.ImagePlus;
import ij.ImageStack;
import ij.plugin.Filters3D;
import ij.plugin.GaussianBlur3D;
import ij.plugin.ZProjector;
import ij.plugin.filter.Convolver;
import ij.plugin.filter.RankFilters;
import ij.plugin.filter.UnsharpMask;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.util.function.Consumer;

/** ImageJ's own filters, each run on a fresh copy of a volume. */
public final class ImageJReference {
  private ImageJReference() {}

  public static Volume gaussian(Volume image, double[] sigmas) {
    return fromStack(blur(toStack(image), sigmas), image.type());
  }

  /** The green of a colour image that has the 8-bit volume in each colour. */
  static Volume colourGaussian(Volume image, double[] sigmas) {
    Region size = image.bounds();
    ImageStack colours = ImageStack.create(size.width(), size.height(), size.depth(), 24);
    ImageStack grey = toStack(image);
    for (int plane = 1; plane <= size.depth(); plane++) {
      colours.setPixels(grey.getProcessor(plane).convertToRGB().getPixels(), plane);
    }
    ImageStack blurred = blur(colours, sigmas);
    return Volume.of(
        PixelType.UINT8, size, (x, y, z) -> (int) blurred.getVoxel(x, y, z) >> 8 & 255);
  }

  private static ImageStack blur(ImageStack stack, double[] sigmas) {
    ImagePlus image = new ImagePlus("", stack);
    GaussianBlur3D.blur(image, sigmas[0], sigmas[1], sigmas[2]);
    return image.getStack();
  }

  public static Volume unsharp(Volume image, double sigma, float weight) {
    return eachPlane(
        image,
        plane -> {
          FloatProcessor floats = plane.toFloat(0, null);
          floats.snapshot();
          new UnsharpMask().sharpenFloat(floats, sigma, weight);
          plane.setPixels(0, floats);
        });
  }

  /** A disc of equal radii goes to the 2D filters, an ellipsoid to the 3D ones. */
  public static Volume of(Volume image, Statistic statistic, Window window) {
    int[] codes =
        switch (statistic) {
          case MEAN -> new int[] {RankFilters.MEAN, Filters3D.MEAN};
          case MEDIAN -> new int[] {RankFilters.MEDIAN, Filters3D.MEDIAN};
          case MINIMUM -> new int[] {RankFilters.MIN, Filters3D.MIN};
          case MAXIMUM -> new int[] {RankFilters.MAX, Filters3D.MAX};
          default -> throw new IllegalArgumentException("ImageJ has no " + statistic);
        };
    if (window.shape() == Shape.DISC) {
      return eachPlane(image, plane -> new RankFilters().rank(plane, window.x(), codes[0]));
    }
    return fromStack(
        Filters3D.filter(
            toStack(image), codes[1], (float) window.x(), (float) window.y(), (float) window.z()),
        image.type());
  }

  public static Volume convolve(Volume image, Mask mask, boolean normalize) {
    return eachPlane(
        image,
        plane -> {
          Convolver convolver = new Convolver();
          convolver.setNormalize(normalize);
          FloatProcessor floats = plane.toFloat(0, null);
          convolver.convolve(floats, mask.weights(), mask.size(Axis.X), mask.size(Axis.Y));
          plane.setPixels(0, floats);
        });
  }

  static Volume project(Volume image, Projection.Method method) {
    String name = method == Projection.Method.MEAN ? "avg" : method.name();
    ImagePlus result = ZProjector.run(new ImagePlus("", toStack(image)), name);
    return fromStack(result.getStack(), method.resultType(image.type()));
  }

  static Volume variance3D(Volume image, Window window) {
    return fromStack(
        Filters3D.filter(
            toStack(image),
            Filters3D.VAR,
            (float) window.x(),
            (float) window.y(),
            (float) window.z()),
        PixelType.FLOAT32);
  }

  static Volume eachPlane(Volume image, Consumer<ImageProcessor> filter) {
    ImageStack stack = toStack(image);
    for (int plane = 1; plane <= stack.size(); plane++) {
      ImageProcessor processor = stack.getProcessor(plane);
      filter.accept(processor);
      stack.setPixels(processor.getPixels(), plane);
    }
    return fromStack(stack, image.type());
  }

  private static ImageStack toStack(Volume image) {
    Region size = image.bounds();
    ImageStack stack =
        ImageStack.create(size.width(), size.height(), size.depth(), 8 * image.type().bytes());
    stack.setVoxels(0, 0, 0, size.width(), size.height(), size.depth(), image.values());
    return stack;
  }

  private static Volume fromStack(ImageStack stack, PixelType type) {
    return Volume.of(
        type, Region.ofSize(stack.getWidth(), stack.getHeight(), stack.size()), stack::getVoxel);
  }
}
