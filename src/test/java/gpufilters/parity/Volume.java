package gpufilters.parity;

import gpufilters.engine.Engine;
import gpufilters.engine.Monitor;
import gpufilters.graph.Input;
import gpufilters.graph.Node;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Image;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.tiling.TileRunner;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.List;

/** One volume in an array of floats, whatever its type: an image and a sink for tests. */
public final class Volume implements Image, Sink {
  /** No filter gives this value, so a voxel that was never written fails any comparison. */
  private static final float UNWRITTEN = -0x1.234568p99f;

  /** A value for each position. */
  public interface Field {
    double at(int x, int y, int z);
  }

  private final PixelType type;
  private final Region bounds;
  private final float[] values;

  /** A volume to write to. */
  public Volume(PixelType type, Region bounds) {
    this.type = type;
    this.bounds = bounds;
    values = new float[Math.toIntExact(bounds.voxels())];
    Arrays.fill(values, UNWRITTEN);
  }

  /** Asks the field once for each voxel, in the order of memory. */
  public static Volume of(PixelType type, Region bounds, Field field) {
    Volume volume = new Volume(type, bounds);
    int index = 0;
    for (int z = 0; z < bounds.depth(); z++) {
      for (int y = 0; y < bounds.height(); y++) {
        for (int x = 0; x < bounds.width(); x++) {
          volume.values[index++] = (float) field.at(x, y, z);
        }
      }
    }
    return volume;
  }

  public Volume filtered(Node operation, Engine... engines) {
    Volume result = new Volume(operation.type(), bounds);
    new TileRunner(Graphs.job(operation, this, result, Monitor.NONE)).run(List.of(engines));
    return result;
  }

  public Node input() {
    return new Input(type, bounds);
  }

  public Volume asFloat() {
    return of(PixelType.FLOAT32, bounds, this::get);
  }

  public float get(int x, int y, int z) {
    return values[index(x, y, z)];
  }

  /** The voxels themselves, with x fastest. */
  public float[] values() {
    return values;
  }

  private int index(int x, int y, int z) {
    return (z * bounds.height() + y) * bounds.width() + x;
  }

  @Override
  public PixelType type() {
    return type;
  }

  @Override
  public Region bounds() {
    return bounds;
  }

  @Override
  public void read(Block block) {
    Buffer pixels = block.pixels();
    for (int index : indices(block.bounds())) {
      switch (type) {
        case UINT8 -> ((ByteBuffer) pixels).put((byte) values[index]);
        case UINT16 -> ((ShortBuffer) pixels).put((short) values[index]);
        default -> ((FloatBuffer) pixels).put(values[index]);
      }
    }
  }

  @Override
  public void write(Block block) {
    Buffer pixels = block.pixels();
    for (int index : indices(block.bounds())) {
      values[index] =
          switch (type) {
            case UINT8 -> ((ByteBuffer) pixels).get() & 0xff;
            case UINT16 -> ((ShortBuffer) pixels).get() & 0xffff;
            default -> ((FloatBuffer) pixels).get();
          };
    }
  }

  private int[] indices(Region region) {
    if (!bounds.contains(region)) {
      throw new AssertionError(region + " is not inside " + bounds);
    }
    int[] indices = new int[(int) region.voxels()];
    int count = 0;
    for (int z = region.z(); z < region.end(Axis.Z); z++) {
      for (int y = region.y(); y < region.end(Axis.Y); y++) {
        for (int x = region.x(); x < region.end(Axis.X); x++) {
          indices[count++] = index(x, y, z);
        }
      }
    }
    return indices;
  }
}
