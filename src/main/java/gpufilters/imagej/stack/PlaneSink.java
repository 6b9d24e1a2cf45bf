package gpufilters.imagej.stack;

import gpufilters.engine.Parallel;
import gpufilters.image.Block;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Collects a result in one array per plane. Whichever thread needs a plane first allocates it. */
public class PlaneSink implements Sink {
  private static final int ALPHA = 0xff000000;
  private static final int RED_SHIFT = 16;
  private static final int ROW_LOCKS = 61;

  final StackLayout layout;
  private final InputImage alphas;
  private final List<AtomicReference<Object>> slots = new ArrayList<>();
  private SelectedArea selection;
  private Function<Region, Object> startingPlanes;
  private boolean takesSpare;
  private int watchedPlane;
  private PlaneExtremes watcher;

  /** Three threads may be merging the three colours of one row. */
  private final Object[] rowLocks;

  public PlaneSink(StackLayout layout) {
    this(layout, null);
  }

  /** An RGB result takes its alpha from the image, or is opaque if that is null. */
  PlaneSink(StackLayout layout, InputImage alphas) {
    this.layout = layout;
    this.alphas = alphas;
    IntStream.range(0, layout.planes()).forEach(index -> slots.add(new AtomicReference<>()));
    rowLocks = new Object[layout.isRgb() ? ROW_LOCKS : 0];
    Arrays.setAll(rowLocks, index -> new Object());
  }

  /** Has selected pixels only reach planes that start, alpha and all, as the function's. */
  final void select(SelectedArea area, Function<Region, Object> newPlanes) {
    selection = area;
    startingPlanes = newPlanes;
  }

  /** Adds a plane's pixels as they arrive, which takes no second pass through memory. */
  final void watch(int index, PlaneExtremes extremes) {
    watchedPlane = index;
    watcher = extremes;
  }

  /** Has the array come from {@link SparePlanes}. */
  final void takeSpare() {
    takesSpare = true;
  }

  /** A plane's array, made if need be. */
  public final Object plane(int index) {
    AtomicReference<Object> slot = slots.get(index);
    synchronized (slot) {
      if (slot.get() == null) {
        slot.set(create(index));
      }
      return slot.get();
    }
  }

  /** Lets go of a plane's array. */
  final void release(int index) {
    slots.get(index).set(null);
  }

  Object create(int index) {
    if (startingPlanes != null) {
      return startingPlanes.apply(layout.plane(index));
    }
    int length = layout.box.width() * layout.box.height();
    Class<?> element = layout.isRgb() ? int.class : layout.type.element();
    return takesSpare
        ? SparePlanes.RESULTS.take(element, length)
        : Array.newInstance(element, length);
  }

  @Override
  public final void prepare(Region plane) {
    plane(layout.index(plane));
  }

  @Override
  public final void write(Block block) {
    if (selection == null) {
      store(block);
      return;
    }
    // A small selection is a single tile, whose thread would otherwise copy every plane.
    Parallel.forEach((int) block.bounds().planes(), i -> prepare(block.bounds().plane(i)));
    block.forEachPlane(plane -> selection.forEachPart(plane, this::store));
  }

  private void store(Block block) {
    Region box = block.bounds();
    if (layout.isRgb()) {
      block.forEachPlane(this::writeColour);
      return;
    }
    // This comes first, since it need not wait while another thread allocates the plane.
    for (int i = 0; watcher != null && i < box.planes(); i++) {
      if (layout.index(box, i) == watchedPlane) {
        watcher.add(block.plane(i));
      }
    }
    block.copyInto(i -> plane(layout.index(box, i)), layout.box);
  }

  /** Red brings the alpha with it. */
  private void writeColour(Block part) {
    Region region = part.bounds();
    int[] plane = (int[]) plane(layout.index(region));
    ByteBuffer pixels = (ByteBuffer) part.pixels();
    int shift = StackLayout.shift(region);
    boolean hasAlpha = shift == RED_SHIFT && alphas != null;
    boolean fromInput = hasAlpha && startingPlanes == null;
    int[] alpha = fromInput ? (int[]) alphas.arrayOf(region) : hasAlpha ? plane : null;
    int first = layout.offset(region);
    int toAlpha = fromInput ? alphas.layout().offset(alphas.locate(region)) - first : 0;
    byte[] row = new byte[region.width()];
    for (int y = 0; y < region.height(); y++) {
      int offset = first + y * layout.box.width();
      pixels.get(row);
      synchronized (rowLocks[(region.y() + y) % ROW_LOCKS]) {
        merge(row, shift, alpha, offset + toAlpha, plane, offset);
      }
    }
  }

  private static void merge(
      byte[] row, int shift, int[] alpha, int alphaOffset, int[] plane, int offset) {
    if (alpha != null) {
      for (int x = 0; x < row.length; x++) {
        int i = offset + x;
        plane[i] =
            (alpha[alphaOffset + x] & ALPHA) | (row[x] & 0xff) << RED_SHIFT | (plane[i] & 0xffff);
      }
      return;
    }
    int kept = ~(0xff << shift);
    int opaque = shift == RED_SHIFT ? ALPHA : 0;
    for (int x = 0; x < row.length; x++) {
      plane[offset + x] = (plane[offset + x] & kept) | (row[x] & 0xff) << shift | opaque;
    }
  }
}
