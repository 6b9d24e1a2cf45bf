package gpufilters.imagej.stack;

import gpufilters.graph.Halo;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import gpufilters.image.Streaming;
import java.lang.reflect.Array;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The planes of a slow source that were used last. Reads one at a time, as virtual stacks need.
 * Where the planes that a filter spans do not fit, it keeps one band of their rows at a time.
 */
final class PlaneCache implements Streaming {
  /** Slabs of this size keep a device busy; more would only take memory. */
  private static final long SLAB_BYTES = 128L << 20;

  /** A slab this many times as deep as the halo wastes little work on it. */
  private static final int SLAB_HALOS = 8;

  /** Each band reads every plane. To need no more than this is worth half as much memory again. */
  private static final int FEW_BANDS = 3;

  private final IntFunction<Object> reader;
  private final int width;
  private final int height;
  private final int depth;
  private final int haloRows;
  private final int haloPlanes;
  private final int bands;
  private final int capacity;
  private final Object reading = new Object();
  private final Map<Integer, Object> held = new LinkedHashMap<>(16, 0.75f, true);

  /** The rows that are kept start here, and go on from row 0 after the last, as wrap needs. */
  private int firstRow;

  /** The volume is as deep as the planes that are read in turn. */
  PlaneCache(IntFunction<Object> reader, Region volume, long planeBytes, Halo halo, long budget) {
    this.reader = reader;
    width = volume.width();
    height = volume.height();
    depth = volume.depth();
    haloRows = halo.on(Axis.Y);
    haloPlanes = halo.on(Axis.Z);
    long rowBytes = planeBytes / height;
    long least = haloPlanes == 0 ? 1 : Math.min(depth, 2L * haloPlanes + 2);
    int fitting = haloPlanes == 0 ? 1 : fewestBands(budget / least / rowBytes);
    if (fitting == 0 || fitting > FEW_BANDS) {
      int stretched = fewestBands(budget * 3 / 2 / least / rowBytes);
      fitting = stretched > 1 ? Math.max(FEW_BANDS, stretched) : stretched;
    }
    bands = Math.max(1, fitting);
    long slab = Math.max(Math.max(1, SLAB_BYTES / planeBytes), (long) SLAB_HALOS * haloPlanes);
    long wanted = Math.min(depth, 2 * (slab + haloPlanes));
    long affordable = Math.max(fitting == 0 ? 1 : least, budget / rowBytes / keptRows());
    capacity = (int) Math.min(wanted, affordable);
  }

  /** 0 if these rows cannot even hold a band's halo. */
  private int fewestBands(long rows) {
    long besideHalo = rows - 2L * haloRows;
    return rows >= height ? 1 : besideHalo < 1 ? 0 : (int) ((height - 1) / besideHalo + 1);
  }

  private int keptRows() {
    return (int) Math.min(height, bandHeight() + 2L * haloRows);
  }

  /** With room for two slabs, a plane that the next needs is never the one used longest ago. */
  private long slabDepth() {
    return Math.max(1, (capacity - 2L * haloPlanes) / 2);
  }

  /** How the lack of memory slows the job, for the user; null if it does not. */
  String handicap() {
    if (capacity < depth && capacity <= 2L * haloPlanes) {
      return "each plane is read many times";
    }
    if (bands > 1) {
      return "each plane is read " + bands + " times";
    }
    return capacity < depth && slabDepth() < haloPlanes ? "it takes few planes at a time" : null;
  }

  @Override
  public int planesAtOnce() {
    return capacity >= depth
        ? Integer.MAX_VALUE
        : (int) Math.min(capacity, slabDepth() + 2L * haloPlanes);
  }

  @Override
  public int bandHeight() {
    return (height - 1) / bands + 1;
  }

  @Override
  public synchronized void begin(Region slab) {
    int first = keptRows() == height ? 0 : Math.floorMod(slab.y() - haloRows, height);
    if (first != firstRow) {
      held.clear();
      firstRow = first;
    }
  }

  /** Where a region of a plane lies in its array. */
  synchronized Region locate(Region region) {
    int y = Math.floorMod(region.y() - firstRow, height);
    if (y + region.height() > keptRows()) {
      throw new IllegalStateException(region + " lies outside the band from row " + firstRow);
    }
    return region.with(Axis.Y, y, region.height());
  }

  /** Threads whose planes are here do not wait for a read. */
  Object get(int index) {
    Object plane = find(index);
    if (plane != null) {
      return plane;
    }
    synchronized (reading) {
      plane = find(index);
      return plane == null ? keep(index, reader.apply(index)) : plane;
    }
  }

  private synchronized Object find(int index) {
    return held.get(index);
  }

  private synchronized Object keep(int index, Object plane) {
    if (held.size() == capacity) {
      held.remove(held.keySet().iterator().next());
    }
    Object rows = keptRows() == height ? plane : bandOf(plane);
    held.put(index, rows);
    return rows;
  }

  private Object bandOf(Object plane) {

    Object band = Array.newInstance(plane.getClass().getComponentType(), keptRows() * width);
    int toEnd = Math.min(keptRows(), height - firstRow);
    System.arraycopy(plane, firstRow * width, band, 0, toEnd * width);
    System.arraycopy(plane, 0, band, toEnd * width, (keptRows() - toEnd) * width);
    return band;
  }
}
