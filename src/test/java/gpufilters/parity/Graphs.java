package gpufilters.parity;

import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.filters.Filters;
import gpufilters.filters.Unsharp;
import gpufilters.graph.Blur;
import gpufilters.graph.Input;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.image.Axis;
import gpufilters.image.Image;
import gpufilters.image.PixelType;
import gpufilters.image.Sink;
import gpufilters.image.Volumes;
import gpufilters.options.Effects;
import gpufilters.options.Options;
import gpufilters.options.Step;

/** Starts graphs for tests. Any input of the right type and size stands for a job's image. */
public final class Graphs {
  private Graphs() {}

  public static Node input(PixelType type, Outside outside) {
    return new Input(type, outside.image());
  }

  public static Node gaussian(PixelType type, Outside outside, double[] sigmas, boolean rgb) {
    return Blur.gaussian(input(type, outside), outside, sigmas, rgb);
  }

  public static Node unsharp(Node input, Outside outside, double sigma, float weight) {
    return Unsharp.of(input, outside, new double[] {sigma, sigma}, weight);
  }

  /** A command's graph, such as that of "median radius=2", on a volume without calibration. */
  public static Node command(String text, Image volume) {
    String[] words = text.split(" ", 2);
    Options options = Options.parse(Filters.named(words[0]), words.length > 1 ? words[1] : "");
    return new Step(options, null, volume, 0, new Effects())
        .addTo(new Input(volume.type(), volume.bounds()));
  }

  /** A border as a command's keys. */
  static String keys(Outside outside) {
    return " border=" + outside.border() + " border_value=" + outside.value();
  }

  /** A job for all of one volume. */
  public static Job job(Node graph, Image input, Sink sink, Monitor monitor) {
    return new Job(graph, input, new Volumes(input.bounds(), Axis.Z), sink, monitor);
  }
}
