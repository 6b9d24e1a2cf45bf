package gpufilters.device;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.engine.opencl.Compilers;
import gpufilters.engine.opencl.Faults;
import gpufilters.graph.Node;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.parity.Content;
import gpufilters.parity.Expected;
import gpufilters.parity.Graphs;
import gpufilters.parity.Volume;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/**
 * Blurs an image once per argument, checks the pixels, and prints what happened. An argument is a
 * device, with a mishap before a colon if there is to be one.
 */
final class Probe {
  static final int HALTED = 77;

  private static final String BUILD = "clBuildProgram";
  private static final Region IMAGE = Region.ofSize(301, 303, 5);

  private Probe() {}

  public static void main(String[] steps) throws IOException {
    Race.clock = () -> 0;
    for (String step : steps) {
      String device = step.substring(step.indexOf(':') + 1);
      switch (step.contains(":") ? step.substring(0, step.indexOf(':')) : "") {
        case "halt" ->
            Faults.LOST_DEVICE.during(at(BUILD, Runtime.getRuntime()::halt), () -> blur(2, device));
        case "lost" ->
            Faults.LOST_DEVICE.during(call -> call.startsWith("clEnqueue"), () -> blur(2, device));
        case "exit" -> Faults.LOST_DEVICE.during(at(BUILD, System::exit), () -> blur(2, device));
        case "halt at launch" ->
            Faults.LOST_DEVICE.during(
                at("clEnqueueNDRangeKernel", Runtime.getRuntime()::halt), () -> blur(2, device));
        case "small median" -> filter("median radius=1", device);
        case "large median" ->
            Compilers.WRONG_IN_LARGE_MEDIANS.during(() -> filter("median radius=10", device));
        case "fusing" ->
            Compilers.FUSING.during(
                () -> {
                  blur(2, device);
                  filter("median radius=1", device);
                });
        case "report" -> System.out.print(DeviceReport.text() + DeviceReport.selfTest());
        case "contexts" -> {
          Settings.setMemoryBudget(50_000);
          Faults.LOST_DEVICE.during(call -> note(call, "clCreateContext"), () -> blur(2, device));
        }
        case "tight" -> {
          Settings.setMemoryBudget(IMAGE.voxels());
          blur(30, device);
          Settings.setMemoryBudget(10_000);
          blur(30, device);
          Settings.setMemoryBudget(0);
        }
        case "builds" ->
            Faults.LOST_DEVICE.during(call -> note(call, "clCreateProgram"), () -> blur(2, device));
        case "signals" ->
            Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("SigCgt"))
                .forEach(System.out::println);
        default -> blur(2, device.isEmpty() ? null : device);
      }
    }
  }

  private static Predicate<String> at(String fatal, IntConsumer end) {
    return call -> {
      if (call.equals(fatal)) {
        end.accept(HALTED);
      }
      return false;
    };
  }

  private static boolean note(String call, String prefix) {
    if (call.startsWith(prefix)) {
      System.out.println(call);
    }
    return false;
  }

  private static Void blur(double sigma, String device) {
    return filter("gaussian sigma=" + sigma, device);
  }

  private static Void filter(String command, String device) {
    Volume image = Content.NOISE.volume(PixelType.UINT16, IMAGE, 1);
    Node graph = Graphs.command(command, image);
    Volume result = new Volume(PixelType.UINT16, IMAGE);
    Monitor printer =
        new Monitor() {
          @Override
          public void notice(String message) {
            System.out.println("notice: " + message);
          }
        };
    try {
      String engine = Dispatcher.run(Graphs.job(graph, image, result, printer), device);
      // A notice from the background must come before the next line.
      Dispatcher.awaitWarming(Monitor.NONE);
      Expected.exactly(image.filtered(graph, new HostEngine())).check(result);
      System.out.println("ran on " + engine);
    } catch (FilterException e) {
      System.out.println("error: " + e.getMessage());
    }
    return null;
  }
}
