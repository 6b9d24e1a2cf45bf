package gpufilters.parity;

import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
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

  /** A job for all of one volume. */
  public static Job job(Node graph, Image input, Sink sink, Monitor monitor) {
    return new Job(graph, input, new Volumes(input.bounds(), Axis.Z), sink, monitor);
  }
}
