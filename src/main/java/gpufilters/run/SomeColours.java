package gpufilters.run;

import gpufilters.graph.Brightness;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import java.util.List;
import java.util.stream.Collectors;

/** Passes on the wanted channels of a job that can make only whole RGB pixels. */
final class SomeColours implements Sink {
  private final Region wanted;
  private final Sink sink;

  SomeColours(Region wanted, Sink sink) {
    this.wanted = wanted;
    this.sink = sink;
  }

  /** The box with the other colours of its pixels. */
  static Region completed(Region box) {
    int first = box.start(Axis.C) / Brightness.COLOURS;
    int last = (box.end(Axis.C) - 1) / Brightness.COLOURS;
    return box.with(Axis.C, first * Brightness.COLOURS, (last - first + 1) * Brightness.COLOURS);
  }

  @Override
  public void write(Block block) {
    if (wanted.contains(block.bounds())) {
      sink.write(block);
    }
  }

  @Override
  public void finish(List<Region> boxes) {
    sink.finish(boxes.stream().filter(wanted::contains).collect(Collectors.toList()));
  }

  @Override
  public int planesAtOnce() {
    return sink.planesAtOnce();
  }
}
