package gpufilters.imglib2;

import gpufilters.image.PixelType;
import gpufilters.imagej.stack.PlaneSink;
import gpufilters.imagej.stack.StackLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import net.imglib2.img.NativeImg;
import net.imglib2.img.basictypeaccess.array.ArrayDataAccess;
import net.imglib2.img.basictypeaccess.array.ByteArray;
import net.imglib2.img.basictypeaccess.array.FloatArray;
import net.imglib2.img.basictypeaccess.array.ShortArray;
import net.imglib2.img.planar.PlanarImg;
import net.imglib2.type.NativeType;
import net.imglib2.type.numeric.integer.UnsignedByteType;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.util.Fraction;
import net.imglib2.util.IntervalIndexer;

/** Wraps a result's planes as an ImgLib2 image in planar order. No pixel is copied. */
final class PlanarResult {
  private final AxisOrder order;
  private final StackLayout layout;
  private final PlaneSink planes;

  PlanarResult(AxisOrder order, StackLayout layout, PlaneSink planes) {
    this.order = order;
    this.layout = layout;
    this.planes = planes;
  }

  PlanarImg<?, ?> wrap(PixelType type) {
    switch (type) {
      case UINT8:
        return this.<UnsignedByteType, ByteArray>wrap(
            pixels -> new ByteArray((byte[]) pixels), UnsignedByteType::new);
      case UINT16:
        return this.<UnsignedShortType, ShortArray>wrap(
            pixels -> new ShortArray((short[]) pixels), UnsignedShortType::new);
      default:
        return this.<FloatType, FloatArray>wrap(
            pixels -> new FloatArray((float[]) pixels), FloatType::new);
    }
  }

  private <T extends NativeType<T>, A extends ArrayDataAccess<A>> PlanarImg<T, A> wrap(
      Function<Object, A> access, Function<NativeImg<T, A>, T> link) {
    long[] size = order.planarSize();
    List<A> slices = new ArrayList<>(Collections.nCopies(layout.planes(), null));
    for (int i = 0; i < layout.planes(); i++) {
      long firstPixel = IntervalIndexer.positionToIndex(order.startOf(layout.plane(i)), size);
      slices.set((int) (firstPixel / (size[0] * size[1])), access.apply(planes.plane(i)));
    }
    PlanarImg<T, A> result = new PlanarImg<>(slices, size, new Fraction());
    result.setLinkedType(link.apply(result));
    return result;
  }
}
