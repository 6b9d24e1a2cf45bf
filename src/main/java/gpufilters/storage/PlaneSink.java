package gpufilters.storage;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Collects a result in one array per plane. Whichever thread needs a plane first allocates it. */
class PlaneSink implements Sink {
  private static final int ALPHA = 0xff000000;
  private static final int RED_SHIFT = 16;
  private static final int ROW_LOCKS = 61;

  private static final class Slot {
    private Object pixels;
  }

  private final Layers layers;
  private final PixelType type;
  private final Planes alphaPlanes;
  private final Slot[] slots;
  private IntFunction<Object> startingPlanes;

  /** Three threads may be merging the three colours of one row. */
  private final Object[] rowLocks;

  /** An RGB result takes its alpha from the alpha planes, or is opaque if they are null. */
  PlaneSink(Layers layers, PixelType type, Planes alphaPlanes) {
    this.layers = layers;
    this.type = type;
    this.alphaPlanes = alphaPlanes;
    slots = new Slot[layers.planes()];
    Arrays.setAll(slots, index -> new Slot());
    rowLocks = new Object[layers.isRgb() ? ROW_LOCKS : 0];
    Arrays.setAll(rowLocks, index -> new Object());
  }

  /** Takes its planes, alpha and all, from this function. To be called before the job runs. */
  final void startFrom(IntFunction<Object> newPlanes) {
    startingPlanes = newPlanes;
  }

  static long planeBytes(Layers layers, PixelType type) {
    return (long) layers.planePixels() * (layers.isRgb() ? Integer.BYTES : type.bytes());
  }

  /** A plane's array, made if need be. */
  final Object plane(int index) {
    Slot slot = slots[index];
    synchronized (slot) {
      if (slot.pixels == null) {
        slot.pixels = create(index);
      }
      return slot.pixels;
    }
  }

  /** Lets go of a plane's array. */
  final void release(int index) {
    Slot slot = slots[index];
    synchronized (slot) {
      slot.pixels = null;
    }
  }

  Object create(int index) {
    if (startingPlanes != null) {
      return startingPlanes.apply(index);
    }
    int length = layers.planePixels();
    return layers.isRgb() ? new int[length] : type.newArray(length);
  }

  @Override
  public final void prepare(int volume, int z) {
    plane(layers.plane(volume, z));
  }

  @Override
  public final void write(int volume, Region region, Buffer pixels) {
    for (int z = region.z(); z < region.z() + region.depth(); z++) {
      int index = layers.plane(volume, z);
      if (layers.isRgb()) {
        writeColour(index, layers.shift(volume, z), region, (ByteBuffer) pixels);
      } else {
        Object plane = plane(index);
        Pixels.forEachRun(
            region,
            layers.bounds().width(),
            (offset, length) -> Pixels.get(pixels, plane, offset, length));
      }
    }
  }

  /** Red brings the alpha with it. */
  private void writeColour(int index, int shift, Region region, ByteBuffer pixels) {
    int[] plane = (int[]) plane(index);
    int[] alpha = shift == RED_SHIFT && alphaPlanes != null ? alphaOf(index) : null;
    int width = layers.bounds().width();
    boolean isInput = alpha != null && startingPlanes == null;
    int toAlpha = isInput ? (alphaPlanes.locate(region).y() - region.y()) * width : 0;
    byte[] row = new byte[region.width()];
    Pixels.forEachRow(
        region,
        width,
        (offset, length) -> {
          pixels.get(row);
          synchronized (rowLocks[offset / width % ROW_LOCKS]) {
            merge(row, shift, alpha, offset + toAlpha, plane, offset);
          }
        });
  }

  private int[] alphaOf(int index) {
    return (int[]) (startingPlanes != null ? plane(index) : alphaPlanes.get(index));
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
