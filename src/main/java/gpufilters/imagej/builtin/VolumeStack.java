package gpufilters.imagej.builtin;

import gpufilters.Filter;
import ij.ImageStack;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A stack whose planes form volumes of one depth, with the channels interleaved. */
final class VolumeStack {
  private final ImageStack stack;
  private final int channels;
  private final int depth;

  VolumeStack(ImageStack stack, int channels, int depth) {
    this.stack = stack;
    this.channels = channels;
    this.depth = depth;
  }

  /** New planes in the stack's order, each volume filtered alone; null if ImageJ must do it. */
  List<Object> filter(Shortcut engines, Supplier<Filter> filter) {
    List<Object> planes = new ArrayList<>(Shortcut.planesOf(stack));
    for (int volume = 0; volume < planes.size() / depth; volume++) {
      int first = volume / channels * channels * depth + volume % channels;
      List<Object> input = new ArrayList<>();
      IntStream.range(0, depth).forEach(z -> input.add(planes.get(first + z * channels)));
      List<Object> output = engines.filter(stack.getWidth(), stack.getHeight(), input, filter);
      if (output == null) {
        return null;
      }
      IntStream.range(0, depth).forEach(z -> planes.set(first + z * channels, output.get(z)));
    }
    return planes;
  }
}
