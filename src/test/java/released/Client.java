package released;

import gpufilters.Border;
import gpufilters.Filter;
import gpufilters.FilterException;
import gpufilters.GpuFilters;
import gpufilters.ImgLib2Filters;
import gpufilters.Shape;
import gpufilters.scijava.MedianCommand;
import ij.IJ;
import ij.ImagePlus;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.Img;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import org.scijava.Context;
import org.scijava.command.CommandService;

/** A user's program for release f10d78f, in Java 8. It must never need a change. */
public final class Client {
  private static final int WIDTH = 31;
  private static final int HEIGHT = 23;

  private Client() {}

  public static void main(String[] arguments) throws ExecutionException, InterruptedException {
    for (int bitDepth : new int[] {8, 16, 24}) {
      for (Filter filter : filters()) {
        print(filter.toString(), GpuFilters.apply(image(bitDepth), filter));
      }
    }
    print("floats", GpuFilters.apply(image(32), Filter.gaussian(2, 1, 1)));
    print("saved", GpuFilters.apply(image(16), Filter.median(1).saveTo(Paths.get(arguments[0]))));
    Filter parsed = Filter.parse("median", "radius=3 border=wrap");
    System.out.println(parsed.name() + " " + parsed.options());
    System.out.println(parsed.equals(Filter.median(3).border(Border.valueOf("WRAP"))));
    try {
      GpuFilters.apply(image(8), Filter.median(-1));
    } catch (FilterException e) {
      System.out.println("refused");
    }
    intervals();
    command();
  }

  private static Filter[] filters() {
    return new Filter[] {
      Filter.gaussian(2),
      Filter.gaussian(12).subtract(),
      Filter.gaussian(1, 2, 1).alongTime(),
      Filter.gaussian(0.5).scaled().output32Bit(),
      Filter.box(2).border(Border.REFLECT),
      Filter.box(1, 2, 1).shape(Shape.ELLIPSOID),
      Filter.median(2).title("mine").device("java"),
      Filter.median(1, 1, 1).shape(Shape.SQUARE).border(Border.IGNORE),
      Filter.minimum(3).border(Border.ZERO).inPlace(),
      Filter.minimum(1, 0, 1).border(Border.MIRROR),
      Filter.maximum(1).constantBorder(200).currentSlice(),
      Filter.maximum(2, 1, 0).shape(Shape.DISC).border(Border.NEAREST),
      Filter.percentile(25, 2),
      Filter.percentile(80, 1, 1, 1),
      Filter.convolve("1 2 1; 2 4 2; 1 2 3").normalize().flip(),
      Filter.convolve(new float[][] {{0, -1, 0}, {-1, 5, -1}, {0, -1, 0}}),
      Filter.convolve(new float[][][] {{{1}}, {{2}}, {{1}}}).normalize(),
      Filter.differenceOfGaussians(1, 2),
      Filter.differenceOfGaussians(1, 2, 0.5, 1),
      Filter.unsharpMask(1, 0.6),
      Filter.chain(Filter.minimum(2), Filter.maximum(2)).subtract()
    };
  }

  private static void intervals() {
    Img<UnsignedShortType> image = ArrayImgs.unsignedShorts(WIDTH, HEIGHT, 3);
    Random random = new Random(1);
    image.forEach(pixel -> pixel.set(random.nextInt(4000)));
    RandomAccessibleInterval<UnsignedShortType> same =
        ImgLib2Filters.apply(image, "XYZ", Filter.median(1, 1, 1));
    RandomAccessibleInterval<FloatType> floats =
        ImgLib2Filters.applyAsFloat(image, "XYZ", Filter.gaussian(1));
    print(same);
    print(floats);
    print(ImgLib2Filters.apply(image, "XYC", Filter.box(1).scaled(), 0.5, 0.25, 1));
    print(ImgLib2Filters.applyAsFloat(image, "XYT", Filter.gaussian(1, 1, 1)));
  }

  private static void command() throws ExecutionException, InterruptedException {
    Context context = new Context(CommandService.class);
    Object result =
        context
            .service(CommandService.class)
            .run(MedianCommand.class, false, "image", image(16), "radius", 3.0, "subtract", true)
            .get()
            .getOutput("result");
    print("command", (ImagePlus) result);
    context.dispose();
  }

  private static ImagePlus image(int bitDepth) {
    ImagePlus image = IJ.createImage("cells", WIDTH, HEIGHT, 6, bitDepth);
    image.setDimensions(1, 3, 2);
    image.getCalibration().setUnit("um");
    image.getCalibration().pixelWidth = 0.25;
    image.getCalibration().pixelHeight = 0.5;
    Random random = new Random(bitDepth);
    for (int n = 1; n <= image.getStackSize(); n++) {
      for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int value = random.nextInt(1 << Math.min(bitDepth, 24));
        image.getStack().getProcessor(n).setf(i, value);
      }
    }
    return image;
  }

  private static void print(String label, ImagePlus image) {
    Object[] planes = new Object[image.getStackSize()];
    Arrays.setAll(planes, i -> image.getStack().getPixels(i + 1));
    String size = image.getBitDepth() + "-bit " + Arrays.toString(image.getDimensions());
    System.out.println(
        label + ": " + image.getTitle() + " " + size + " " + Arrays.deepHashCode(planes));
  }

  private static void print(RandomAccessibleInterval<? extends RealType<?>> image) {
    int hash = 0;
    for (RealType<?> pixel : Views.flatIterable(image)) {
      hash = 31 * hash + Float.hashCode(pixel.getRealFloat());
    }
    System.out.println(Arrays.toString(image.dimensionsAsLongArray()) + " " + hash);
  }
}
