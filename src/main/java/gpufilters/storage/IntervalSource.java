package gpufilters.storage;

import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Source;
import java.nio.Buffer;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.blocks.PrimitiveBlocks;
import net.imglib2.type.NativeType;

/** Reads an ImgLib2 image, in bulk wherever its storage and the views on it allow. */
final class IntervalSource<T extends NativeType<T>> implements Source {
  /** Rows pass through an array of about this many pixels, which stays in the cache. */
  private static final int BAND_PIXELS = 1 << 16;

  private final PrimitiveBlocks<T> blocks;
  private final PixelType type;
  private final Layers layers;
  private final int channels;
  private final int slices;

  /** The image has the axes XYCZT and starts at the origin. */
  IntervalSource(RandomAccessibleInterval<T> image, PixelType type, Layers layers) {
    blocks = PrimitiveBlocks.of(image, PrimitiveBlocks.OnFallback.ACCEPT);
    this.type = type;
    this.layers = layers;
    channels = (int) image.dimension(2);
    slices = (int) image.dimension(3);
  }

  @Override
  public PixelType type() {
    return type;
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
  public void read(int volume, Region region, Buffer pixels) {
    PrimitiveBlocks<T> reader = blocks.independentCopy();
    int bandRows = Math.min(region.height(), Math.max(1, BAND_PIXELS / region.width()));
    Object band = type.newArray(bandRows * region.width());
    for (int z = region.z(); z < region.z() + region.depth(); z++) {
      int plane = layers.plane(volume, z);
      int position = plane / channels;
      for (int y = 0; y < region.height(); y += bandRows) {
        int rows = Math.min(bandRows, region.height() - y);
        long[] start = {
          region.x(), (long) region.y() + y, plane % channels, position % slices, position / slices
        };
        reader.copy(start, band, new int[] {region.width(), rows, 1, 1, 1});
        Pixels.put(pixels, band, 0, rows * region.width());
      }
    }
  }
}
