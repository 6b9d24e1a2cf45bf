package gpufilters.run;

import gpufilters.image.Block;
import gpufilters.image.Image;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Streaming;
import java.nio.FloatBuffer;

/** An image's levels as the values that they stand for, as ImageJ converts them to 32-bit. */
final class CalibratedValues implements Image {
  private final Image levels;
  private final float[] values;

  private CalibratedValues(Image levels, float[] values) {
    this.levels = levels;
    this.values = values;
  }

  /** The image itself, if its levels stand for nothing else. */
  static Image of(Image image) {
    float[] values = image.values();
    return values == null ? image : new CalibratedValues(image, values);
  }

  @Override
  public PixelType type() {
    return PixelType.FLOAT32;
  }

  @Override
  public Region bounds() {
    return levels.bounds();
  }

  @Override
  public Streaming streaming() {
    return levels.streaming();
  }

  @Override
  public void read(Block target) {
    Block stored = Block.allocate(target.bounds(), levels.type());
    levels.read(stored);
    FloatBuffer pixels = (FloatBuffer) target.pixels();
    for (int i = 0, count = (int) target.bounds().voxels(); i < count; i++) {
      pixels.put(values[(int) stored.get(i)]);
    }
  }
}
