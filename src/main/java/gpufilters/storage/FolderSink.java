package gpufilters.storage;

import gpufilters.engine.Parallel;
import gpufilters.image.PixelType;
import gpufilters.image.Region;

/** Holds one slab of the result at a time, and writes each finished one to a folder. */
final class FolderSink extends PlaneSink {
  private final Layers layers;
  private final PlaneFolder folder;
  private final int planesAtOnce;
  private final Runnable checkCancelled;

  FolderSink(
      Layers layers,
      PixelType type,
      PlaneFolder folder,
      long budgetBytes,
      Runnable checkCancelled) {
    super(layers, type, null);
    this.layers = layers;
    this.folder = folder;
    this.checkCancelled = checkCancelled;
    long planes = Math.min(budgetBytes / planeBytes(layers, type), layers.planes());
    planesAtOnce = (int) Math.max(1, planes) * layers.perPlane();
  }

  @Override
  public int planesAtOnce() {
    return planesAtOnce;
  }

  /** The bands of a plane come a whole volume apart, and so may its colours. */
  @Override
  Object create(int index) {
    return folder.holds(index) ? folder.read(index) : super.create(index);
  }

  @Override
  public void finish(int volume, Region slab) {
    Parallel.forEach(
        slab.depth(),
        i -> {
          int index = layers.plane(volume, slab.z() + i);
          if (i == 0 || index != layers.plane(volume, slab.z() + i - 1)) {
            checkCancelled.run();
            folder.write(index, plane(index));
            release(index);
          }
        });
  }
}
