package gpufilters.options;

/** Which planes form which volume. Planes count from 0, channel fastest, then slice, then frame. */
public final class VolumeLayout {
  private final int channels;
  private final int slices;
  private final int frames;
  private final boolean alongTime;

  VolumeLayout(int channels, int slices, int frames, boolean alongTime) {
    this.channels = channels;
    this.slices = slices;
    this.frames = frames;
    this.alongTime = alongTime;
  }

  /** One volume of all planes, so that many small ones travel together. */
  static VolumeLayout flat(int planes) {
    return new VolumeLayout(1, planes, 1, false);
  }

  public int volumes() {
    return channels * (alongTime ? slices : frames);
  }

  /** The planes in each volume. */
  public int depth() {
    return alongTime ? frames : slices;
  }

  public boolean alongTime() {
    return alongTime;
  }

  /** The plane at a depth of a volume. The volumes too come channel fastest. */
  public int plane(int volume, int z) {
    int other = volume / channels;
    return volume % channels + channels * (alongTime ? other + slices * z : z + slices * other);
  }

  /** The volume that holds a plane. */
  public int volumeOf(int plane) {
    int position = plane / channels;
    return plane % channels + channels * (alongTime ? position % slices : position / slices);
  }

  /** A plane's depth in its volume. */
  public int depthOf(int plane) {
    int position = plane / channels;
    return alongTime ? position / slices : position % slices;
  }
}
