package gpufilters;

import static gpufilters.Samples.assertRefused;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;

import ij.ImagePlus;
import java.util.List;
import java.util.stream.Stream;
import net.imagej.ImgPlus;
import net.imagej.axis.Axes;
import net.imagej.axis.CalibratedAxis;
import net.imagej.axis.DefaultLinearAxis;
import net.imglib2.Cursor;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.Img;
import net.imglib2.img.ImgFactory;
import net.imglib2.img.ImgView;
import net.imglib2.img.array.ArrayImgFactory;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.img.basictypeaccess.ShortAccess;
import net.imglib2.img.basictypeaccess.array.ShortArray;
import net.imglib2.img.cell.CellImgFactory;
import net.imglib2.img.planar.PlanarImgFactory;
import net.imglib2.python.ReferenceGuardingRandomAccessibleInterval;
import net.imglib2.python.img.strided.StridedImg;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.integer.ShortType;
import net.imglib2.type.numeric.integer.UnsignedByteType;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.util.Intervals;
import net.imglib2.view.Views;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An ImgLib2 image gets the pixels that an ImagePlus with the same content gets. */
class ImgLib2FiltersTest {
  private static final Filter FILTER = Filter.gaussian(1, 2, 0.8).border(Border.MIRROR);

  static Stream<Arguments> storageAndOrder() {
    UnsignedShortType type = new UnsignedShortType();
    return Stream.of(
            new ArrayImgFactory<>(type),
            new PlanarImgFactory<>(type),
            new CellImgFactory<>(type, 4))
        .flatMap(
            factory ->
                Stream.of("XYCZT", "CXYTZ", "TZYXC", "XYZ", "ZYX", "XYT", "YX")
                    .map(axes -> Arguments.of(factory, axes)));
  }

  @ParameterizedTest
  @MethodSource("storageAndOrder")
  void anyStorageInAnyOrder(ImgFactory<UnsignedShortType> factory, String axes) {
    ImagePlus image =
        noise(16, 13, 9, length(axes, 'C', 2), length(axes, 'Z', 5), length(axes, 'T', 3));
    Img<UnsignedShortType> input = factory.create(dimensions(image, axes));
    fill(input, image, axes);
    assertHolds(ImgLib2Filters.apply(input, axes, FILTER), GpuFilters.apply(image, FILTER), axes);
    assertHolds(input, image, axes);
  }

  @Test
  void aViewKeepsItsIntervalAndHasItsOwnBorders() {
    ImagePlus image = noise(8, 11, 7, 4);
    Img<UnsignedByteType> large = ArrayImgs.unsignedBytes(40, 30, 20);
    RandomAccessibleInterval<UnsignedByteType> inverted =
        Views.interval(Views.invertAxis(large, 1), Intervals.createMinSize(3, -9, 2, 11, 7, 4));
    RandomAccessibleInterval<UnsignedByteType> sparse =
        Views.subsample(Views.interval(large, Intervals.createMinSize(18, 15, 10, 22, 14, 8)), 2);
    for (RandomAccessibleInterval<UnsignedByteType> view : List.of(inverted, sparse)) {
      fill(view, image, "XYZ");
      RandomAccessibleInterval<UnsignedByteType> result = ImgLib2Filters.apply(view, "xyz", FILTER);
      assertThat(Intervals.equals(result, view)).isTrue();
      assertHolds(result, GpuFilters.apply(image, FILTER), "XYZ");
    }
  }

  @Test
  void aPlaneOfSeveralBands() {
    ImagePlus image = noise(32, 300, 500, 1);
    Img<FloatType> input = ArrayImgs.floats((float[]) image.getProcessor().getPixels(), 300, 500);
    Filter median = Filter.median(1);
    assertHolds(ImgLib2Filters.apply(input, "XY", median), GpuFilters.apply(image, median), "XY");
  }

  @Test
  void otherRealTypesAreFilteredAsFloats() {
    Img<ShortType> signed = ArrayImgs.shorts(new short[] {-300, 0, 600}, 3, 1);
    Filter sum = Filter.convolve("1 1 1").border(Border.ZERO);
    assertThat(ImgLib2Filters.applyAsFloat(signed, "XY", sum).stream().map(FloatType::get))
        .containsExactly(-300f, 300f, 600f);
    assertRefused(() -> ImgLib2Filters.apply(signed, "XY", sum), "ShortType", "applyAsFloat");
    assertRefused(() -> ImgLib2Filters.apply(signed, "XY", sum.output32Bit()), "applyAsFloat");
  }

  @Test
  void spacingFollowsTheAxes() {
    ImagePlus image = noise(16, 13, 9, 5);
    Img<UnsignedShortType> input = ArrayImgs.unsignedShorts(5, 13, 9);
    fill(input, image, "ZXY");
    Filter scaled = Filter.gaussian(1, 1, 1).scaled();
    assertHolds(
        ImgLib2Filters.apply(input, "ZXY", scaled, 2, 0.5, 0.25),
        GpuFilters.apply(image, Filter.gaussian(2, 4, 0.5)),
        "ZXY");
    assertRefused(() -> ImgLib2Filters.apply(input, "ZXY", scaled), "not calibrated");
    assertRefused(() -> ImgLib2Filters.apply(input, "ZXY", scaled, 1, 1), "spacing");
  }

  @Test
  void refusesWhatItCannotDo() {
    Img<UnsignedByteType> input = ArrayImgs.unsignedBytes(4, 4, 4);
    for (String axes : new String[] {"XY", "XYX", "XYQ", "XZT", null}) {
      assertRefused(() -> ImgLib2Filters.apply(input, axes, FILTER), "axes");
    }
    assertRefused(() -> ImgLib2Filters.apply(input, "XYZ", FILTER.inPlace()), "in_place");
    assertRefused(
        () -> ImgLib2Filters.apply(input, "XYZ", Filter.differenceOfGaussians(1, 2)),
        "applyAsFloat");
    assertRefused(() -> ImgLib2Filters.apply(ArrayImgs.argbs(4, 4), "XY", FILTER), "ARGBType");
  }

  /** The stand-ins fail if they are read pixel by pixel. */
  @ParameterizedTest
  @ValueSource(strings = {"XYZ", "ZXY", "YZX"})
  void aNumPyArrayIsReadInBulk(String axes) {
    ImagePlus image = noise(16, 13, 9, 5);
    long[] size = dimensions(image, axes);
    ShortArray memory = new ShortArray(13 * 9 * 5);
    Img<UnsignedShortType> array = ArrayImgs.unsignedShorts(outsideTheHeap(memory, 0), size);
    ImagePlus expected = GpuFilters.apply(image, FILTER);
    fill(array, image, axes);
    assertHolds(ImgLib2Filters.apply(numPy(array), axes, FILTER), expected, axes);
    assertHolds(
        ImgLib2Filters.apply(Views.translate(array, 1, 2, 3), axes, FILTER), expected, axes);

    // As array[::-1] gives it.
    fill(Views.invertAxis(array, 2), image, axes);
    long plane = size[0] * size[1];
    StridedImg<UnsignedShortType> flipped =
        new StridedImg<>(
            outsideTheHeap(memory, (int) (plane * (size[2] - 1))),
            size,
            new long[] {1, size[0], -plane},
            new UnsignedShortType());
    assertHolds(ImgLib2Filters.apply(numPy(numPy(flipped)), axes, FILTER), expected, axes);
  }

  @Test
  void pyImageJsDatasetOfAPlainArrayComesBackAsAnArray() {
    ImagePlus image = noise(16, 13, 9, 2, 1, 1);
    Img<UnsignedShortType> array = ArrayImgs.unsignedShorts(2, 13, 9);
    fill(array, image, "CXY");
    CalibratedAxis[] madeUp =
        Stream.of("X", "Y", "Unknown")
            .map(label -> new DefaultLinearAxis(Axes.get(label), null, 1, 0))
            .toArray(CalibratedAxis[]::new);
    ImgPlus<UnsignedShortType> input = new ImgPlus<>(ImgView.wrap(numPy(array)), null, madeUp);
    RandomAccessibleInterval<UnsignedShortType> result = ImgLib2Filters.apply(input, "CXY", FILTER);

    assertThat(result.getClass()).isNotEqualTo(ImgPlus.class);
    assertHolds(result, GpuFilters.apply(image, FILTER), "CXY");
    assertRefused(() -> ImgLib2Filters.apply(input, "YXC", FILTER), "from the last to the first");
  }

  private static <T> RandomAccessibleInterval<T> numPy(RandomAccessibleInterval<T> array) {
    return new ReferenceGuardingRandomAccessibleInterval<>(array);
  }

  private static ShortAccess outsideTheHeap(ShortArray memory, int start) {
    return new ShortAccess() {
      @Override
      public short getValue(int index) {
        return memory.getValue(start + index);
      }

      @Override
      public void setValue(int index, short value) {
        memory.setValue(start + index, value);
      }
    };
  }

  private static int length(String axes, char axis, int ifPresent) {
    return axes.indexOf(axis) < 0 ? 1 : ifPresent;
  }

  private static long[] dimensions(ImagePlus image, String axes) {
    return axes.chars().mapToLong(axis -> image.getDimensions()["XYCZT".indexOf(axis)]).toArray();
  }

  private static float valueAt(Cursor<?> cursor, ImagePlus image, String axes) {
    int[] at = new int[5];
    for (int d = 0; d < axes.length(); d++) {
      at["XYCZT".indexOf(axes.charAt(d))] = cursor.getIntPosition(d);
    }
    int z = image.getStackIndex(at[2] + 1, at[3] + 1, at[4] + 1) - 1;
    return (float) image.getStack().getVoxel(at[0], at[1], z);
  }

  private static <T extends RealType<T>> void fill(
      RandomAccessibleInterval<T> target, ImagePlus image, String axes) {
    for (Cursor<T> cursor = Views.zeroMin(target).localizingCursor(); cursor.hasNext(); ) {
      cursor.next().setReal(valueAt(cursor, image, axes));
    }
  }

  private static <T extends RealType<T>> void assertHolds(
      RandomAccessibleInterval<T> actual, ImagePlus image, String axes) {
    assertThat(actual.dimensionsAsLongArray()).containsExactly(dimensions(image, axes));
    int wrong = 0;
    for (Cursor<T> cursor = Views.zeroMin(actual).localizingCursor(); cursor.hasNext(); ) {
      wrong += cursor.next().getRealFloat() == valueAt(cursor, image, axes) ? 0 : 1;
    }
    assertThat(wrong).as("wrong pixels").isZero();
  }
}
