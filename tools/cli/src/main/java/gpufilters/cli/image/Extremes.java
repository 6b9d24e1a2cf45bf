package gpufilters.cli.image;

import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Each channel's display range, measured as the pixels are made. 8 bits show all their levels. */
public final class Extremes implements Serializable {
  private static final long serialVersionUID = 1L;

  private final boolean[] fixed;
  private final float[] lowest;
  private final float[] highest;

  public Extremes(int channels, PixelType type) {
    fixed = new boolean[channels];
    lowest = new float[channels];
    highest = new float[channels];
    Arrays.fill(lowest, Float.POSITIVE_INFINITY);
    Arrays.fill(highest, Float.NEGATIVE_INFINITY);
    for (int channel = 0; type == PixelType.UINT8 && channel < channels; channel++) {
      fix(channel, 0, type.maxLevel());
    }
  }

  /** Gives a channel this range, whatever its pixels. */
  public synchronized void fix(int channel, double min, double max) {
    fixed[channel] = true;
    lowest[channel] = (float) min;
    highest[channel] = (float) max;
  }

  /** Takes in the finite pixels of a block of one channel. */
  public void add(Block block) {
    if (fixed[block.bounds().start(Axis.C)]) {
      return;
    }
    float low = Float.POSITIVE_INFINITY;
    float high = Float.NEGATIVE_INFINITY;
    int count = (int) block.bounds().voxels();
    for (int i = 0; i < count; i++) {
      float value = block.get(i);
      if (value < low && Float.isFinite(value)) {
        low = value;
      }
      if (value > high && Float.isFinite(value)) {
        high = value;
      }
    }
    widen(block.bounds().start(Axis.C), low, high);
  }

  /** Takes in what another process has measured. */
  public void add(Extremes other) {
    for (int channel = 0; channel < lowest.length; channel++) {
      widen(channel, other.lowest[channel], other.highest[channel]);
    }
  }

  private synchronized void widen(int channel, float low, float high) {
    lowest[channel] = Math.min(lowest[channel], low);
    highest[channel] = Math.max(highest[channel], high);
  }

  /** Each maximum is above its minimum even if all is blank: viewers divide by the difference. */
  public synchronized List<Channel> ranges() {
    List<Channel> ranges = new ArrayList<>();
    for (int c = 0; c < lowest.length; c++) {
      double min = Float.isFinite(lowest[c]) ? lowest[c] : 0;
      ranges.add(
          new Channel("", Channel.WHITE, min, highest[c] > lowest[c] ? highest[c] : min + 1));
    }
    return ranges;
  }
}
