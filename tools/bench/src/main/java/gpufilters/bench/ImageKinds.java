package gpufilters.bench;

import gpufilters.Filter;
import gpufilters.FilterException;
import gpufilters.GpuFilters;
import gpufilters.ImgLib2Filters;
import gpufilters.benchmark.Spread;
import gpufilters.benchmark.Stopwatch;
import gpufilters.device.Dispatcher;
import gpufilters.engine.Monitor;
import ij.ImagePlus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import net.imglib2.Cursor;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.Img;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.img.cell.CellImgFactory;
import net.imglib2.img.planar.PlanarImgs;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import net.imglib2.view.Views;

/** One filter on the same pixels as an ImagePlus, as ImgLib2's images, a Dataset and NumPy's. */
final class ImageKinds {
  static final String NAME = "imglib2";
  static final String IMAGE_PLUS = "ImagePlus";
  static final List<String> OTHERS =
      List.of("array", "planar", "cell", "Dataset", "NumPy", "NumPy view");

  private static final String CASE = "gauss-2-stack";
  private static final int WARM_ROUNDS = 3;
  private static final int TIMED_ROUNDS = 9;
  private static final int[] CELL = {256, 256, 8};

  private final RunOptions options;
  private final ImagePlus image;
  private final Filter filter;
  private final Map<String, Supplier<Object>> calls = new LinkedHashMap<>();

  ImageKinds(RunOptions options) throws IOException {
    this.options = options;
    Case stack = benchCase(options);
    image = stack.input().generate();
    filter = new Ours.Call(stack.steps(), options.device).filter();
  }

  static Case benchCase(RunOptions options) throws IOException {
    return Case.read(null, options.scale).stream()
        .filter(one -> one.name().equals(CASE))
        .findFirst()
        .orElseThrow();
  }

  /** The kinds take turns, so that a slow spell of the machine falls on all alike. */
  void run() throws IOException {
    Ours ours = new Ours(options.device);
    try {
      addCalls();
      ImagePlus expected = GpuFilters.apply(image, filter);
      Dispatcher.awaitWarming(Monitor.NONE);
      new SpotChecks(image, benchCase(options).steps()).check(expected);
      Stopwatch stopwatch = options.stopwatch();
      Map<String, List<Double>> times = new LinkedHashMap<>();
      for (int round = 0; round < WARM_ROUNDS + TIMED_ROUNDS; round++) {
        boolean checks = round == WARM_ROUNDS - 1;
        calls.forEach(
            (kind, call) ->
                times
                    .computeIfAbsent(kind, key -> new ArrayList<>())
                    .add(stopwatch.once(call, output -> check(checks, kind, output, expected))));
      }
      for (String kind : calls.keySet()) {
        double[] timed = times.get(kind).stream().skip(WARM_ROUNDS).mapToDouble(ms -> ms).toArray();
        options.record(ours.subject(NAME, expected).measured(kind, new Spread(timed)));
      }
    } catch (FilterException e) {
      options.record(ours.failure(NAME, e));
    }
  }

  private void addCalls() throws IOException {
    long[] size = {image.getWidth(), image.getHeight(), image.getStackSize()};
    Img<UnsignedShortType> planar = PlanarImgs.unsignedShorts(size);
    calls.put(IMAGE_PLUS, () -> GpuFilters.apply(image, filter));
    add("array", ArrayImgs.unsignedShorts(size));
    add("planar", planar);
    add("cell", new CellImgFactory<>(new UnsignedShortType(), CELL).create(size));
    if (options.fiji != null) {
      FijiClasses fiji = new FijiClasses(options.fiji);
      RandomAccessibleInterval<?> dataset = fiji.dataset(planar);
      calls.put("Dataset", () -> ImgLib2Filters.apply(dataset, filter));
      add("NumPy", fiji.numPyArray(size, false));
      add("NumPy view", fiji.numPyArray(size, true));
    }
  }

  private void add(String kind, RandomAccessibleInterval<UnsignedShortType> storage) {
    Cursor<UnsignedShortType> cursor = Views.flatIterable(storage).cursor();
    for (int z = 1; z <= image.getStackSize(); z++) {
      for (short level : (short[]) image.getStack().getPixels(z)) {
        cursor.next().setShort(level);
      }
    }
    calls.put(kind, () -> ImgLib2Filters.apply(storage, "XYZ", filter));
  }

  private static void check(boolean wanted, String kind, Object output, ImagePlus expected) {
    if (wanted && output instanceof RandomAccessibleInterval<?> result) {
      Cursor<?> cursor = result.cursor();
      short[] plane = new short[expected.getWidth() * expected.getHeight()];
      for (int z = 1; z <= expected.getStackSize(); z++) {
        for (int i = 0; i < plane.length; i++) {
          plane[i] = (short) (int) ((RealType<?>) cursor.next()).getRealDouble();
        }
        if (!Arrays.equals(plane, (short[]) expected.getStack().getPixels(z))) {
          throw new FilterException(kind + " differs from the ImagePlus in plane " + z);
        }
      }
    }
  }
}
