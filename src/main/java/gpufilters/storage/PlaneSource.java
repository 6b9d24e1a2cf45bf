package gpufilters.storage;

import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Source;
import gpufilters.image.Streaming;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/** Reads from one array per plane, as ImageJ keeps them. */
final class PlaneSource implements Source {
  private final Layers layers;
  private final PixelType storedType;
  private final float[] values;
  private final Planes planes;

  /** The values, unless null, are the 32-bit pixels that the stored levels stand for. */
  PlaneSource(Layers layers, PixelType storedType, float[] values, Planes planes) {
    this.layers = layers;
    this.storedType = storedType;
    this.values = values;
    this.planes = planes;
  }

  @Override
  public PixelType type() {
    return values == null ? storedType : PixelType.FLOAT32;
  }

  @Override
  public Region bounds() {
    return layers.bounds();
  }

  @Override
  public int volumes() {
    return layers.layout().volumes();
  }

  @Override
  public Streaming streaming() {
    return planes.streaming();
  }

  @Override
  public void read(int volume, Region wanted, Buffer pixels) {
    Region region = planes.locate(wanted);
    for (int z = region.z(); z < region.z() + region.depth(); z++) {
      Object plane = planes.get(layers.plane(volume, z));
      if (layers.isRgb()) {
        readColour((int[]) plane, layers.shift(volume, z), region, (ByteBuffer) pixels);
      } else if (values != null) {
        readValues(plane, region, (FloatBuffer) pixels);
      } else {
        Pixels.forEachRun(
            region,
            bounds().width(),
            (offset, length) -> Pixels.put(pixels, plane, offset, length));
      }
    }
  }

  /** A new array with a box of one plane, as it is stored. */
  Object copy(int plane, Region box) {
    return Pixels.crop(planes.get(plane), bounds().width(), planes.locate(box));
  }

  /** One layer, converted to 32-bit. */
  float[] copyAsFloat(int volume, int z) {
    int length = layers.planePixels();
    Object levels = type().newArray(length);
    read(volume, bounds().with(Axis.Z, z, 1), Pixels.wrap(levels, 0, length));
    if (levels instanceof float[]) {
      return (float[]) levels;
    }
    float[] converted = new float[length];
    for (int i = 0; i < length; i++) {
      converted[i] = Pixels.level(levels, i);
    }
    return converted;
  }

  private void readColour(int[] plane, int shift, Region region, ByteBuffer pixels) {
    byte[] row = new byte[region.width()];
    Pixels.forEachRow(
        region,
        bounds().width(),
        (offset, length) -> {
          for (int x = 0; x < length; x++) {
            row[x] = (byte) (plane[offset + x] >> shift);
          }
          pixels.put(row);
        });
  }

  private void readValues(Object plane, Region region, FloatBuffer pixels) {
    float[] row = new float[region.width()];
    Pixels.forEachRow(
        region,
        bounds().width(),
        (offset, length) -> {
          for (int x = 0; x < length; x++) {
            row[x] = values[Pixels.level(plane, offset + x)];
          }
          pixels.put(row);
        });
  }
}
