package gpufilters.imglib2;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.graph.Halo;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Cache;
import gpufilters.image.Heap;
import gpufilters.image.Image;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.imagej.stack.PlaneSink;
import gpufilters.imagej.stack.StackLayout;
import gpufilters.run.FilteredImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import net.imglib2.img.Img;
import net.imglib2.img.NativeImg;
import net.imglib2.img.basictypeaccess.array.ArrayDataAccess;
import net.imglib2.img.basictypeaccess.array.ByteArray;
import net.imglib2.img.basictypeaccess.array.FloatArray;
import net.imglib2.img.basictypeaccess.array.ShortArray;
import net.imglib2.img.cell.Cell;
import net.imglib2.img.cell.CellGrid;
import net.imglib2.img.cell.LazyCellImg;
import net.imglib2.img.planar.PlanarImg;
import net.imglib2.type.NativeType;
import net.imglib2.type.numeric.integer.UnsignedByteType;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.util.Fraction;
import net.imglib2.util.IntervalIndexer;
import net.imglib2.util.Util;

/**
 * Keeps a filtered image in ImgLib2's containers, in planar order.
 *
 * @param <T> the type of the pixels
 * @param <A> how ImgLib2 wraps an array of them
 */
final class ResultStorage<T extends NativeType<T>, A extends ArrayDataAccess<A>> {
  private static final String MEMORY_ADVICE =
      "Use virtual, filter a smaller interval, or give Java more memory.";

  /** A cell is this many halos across, within these bounds. */
  private static final int CELL_HALOS = 4;

  private static final int SMALLEST_CELL = 256;
  private static final int LARGEST_CELL = 2048;
  private static final int MOST_CELL_VOXELS = 1 << 22;

  private final Function<Object, A> access;
  private final Function<NativeImg<T, A>, T> link;

  private ResultStorage(Function<Object, A> access, Function<NativeImg<T, A>, T> link) {
    this.access = access;
    this.link = link;
  }

  static ResultStorage<?, ?> of(PixelType type) {
    switch (type) {
      case UINT8:
        return new ResultStorage<UnsignedByteType, ByteArray>(
            pixels -> new ByteArray((byte[]) pixels), UnsignedByteType::new);
      case UINT16:
        return new ResultStorage<UnsignedShortType, ShortArray>(
            pixels -> new ShortArray((short[]) pixels), UnsignedShortType::new);
      default:
        return new ResultStorage<FloatType, FloatArray>(
            pixels -> new FloatArray((float[]) pixels), FloatType::new);
    }
  }

  /** Filters everything now. */
  Img<T> inPlanes(FilteredImage filtered, AxisOrder order, Monitor monitor) {
    Region box = filtered.bounds();
    double count = (double) box.depth() * box.size(Axis.C) * box.size(Axis.T);
    if (Math.max((double) box.width() * box.height(), count) > Integer.MAX_VALUE - 8) {
      throw new FilterException(
          "The image has over 2^31 planes, or pixels in a plane. Use virtual, or a smaller interval.");
    }
    StackLayout layout = new StackLayout(box, filtered.type(), false);
    Heap.checkRoom((long) ((double) layout.planeBytes() * layout.planes()), MEMORY_ADVICE);
    PlaneSink planes = new PlaneSink(layout);
    filtered.copy(filtered.graph(), box, planes, monitor);
    long[] size = order.planarSize(box);
    List<A> slices = new ArrayList<>(Collections.nCopies(layout.planes(), null));
    for (int i = 0; i < layout.planes(); i++) {
      long firstPixel = IntervalIndexer.positionToIndex(order.startOf(layout.plane(i)), size);
      slices.set((int) (firstPixel / (size[0] * size[1])), access.apply(planes.plane(i)));
    }
    PlanarImg<T, A> result = new PlanarImg<>(slices, size, new Fraction());
    result.setLinkedType(link.apply(result));
    return result;
  }

  /** Filters each cell when it is first read, and again if the cache has dropped it. */
  Img<T> inCells(FilteredImage filtered, AxisOrder order) {
    Region cell = cellOf(filtered);
    CellGrid grid =
        new CellGrid(order.planarSize(filtered.bounds()), Util.long2int(order.planarSize(cell)));
    Object token = new Object();
    LazyCellImg.Get<Cell<A>> cells =
        index -> {
          long[] start = new long[grid.numDimensions()];
          int[] size = new int[start.length];
          grid.getCellDimensions(index, start, size);
          Region box = order.pixelAt(start).withSize(cell).intersect(filtered.bounds());
          long bytes = box.voxels() * filtered.type().bytes();
          return Cache.get(token, box, bytes, () -> new Cell<>(size, start, read(filtered, box)));
        };
    LazyCellImg<T, A> result = new LazyCellImg<>(grid, new Fraction(), cells);
    result.setLinkedType(link.apply(result));
    return result;
  }

  private A read(Image image, Region box) {
    Object pixels = image.type().newArray((int) box.voxels());
    image.read(Block.wrap(box, pixels));
    return access.apply(pixels);
  }

  private static Region cellOf(FilteredImage filtered) {
    Halo halo = filtered.graph().reach();
    Region cell = Region.PIXEL;
    for (Axis axis : Arrays.asList(Axis.X, Axis.Y)) {
      cell =
          cell.withSize(
              axis, Math.max(SMALLEST_CELL, Math.min(CELL_HALOS * halo.on(axis), LARGEST_CELL)));
    }
    int depth =
        (int)
            Math.max(
                1, Math.min(CELL_HALOS * (long) halo.on(Axis.Z), MOST_CELL_VOXELS / cell.voxels()));
    return filtered.depth() == null ? cell : cell.withSize(filtered.depth(), depth);
  }
}
