package gpufilters.run;

import gpufilters.device.Check;
import gpufilters.device.DeviceReport;
import gpufilters.engine.Monitor;
import gpufilters.filters.Filters;
import gpufilters.graph.Input;
import gpufilters.graph.Node;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.options.Effects;
import gpufilters.options.Options;
import gpufilters.options.Step;
import java.util.LinkedHashMap;
import java.util.Map;

/** Every filter and pixel type on a device, against the Java engine. */
public final class Sweep {
  private static final Region VOLUME = Region.ofSize(97, 75, 5);

  /** Only a large image gets the largest networks. Just a corner of it is filtered. */
  private static final Region LARGE = Region.ofSize(4096, 2048, 1);

  private static final String[] COMMANDS = {
    "gaussian sigma=2",
    "gaussian sigma=12 sigma_z=1 border=mirror",
    "box radius=2",
    "mean radius=30",
    "median radius=2",
    "median radius=10",
    "median radius=1 radius_z=1",
    "percentile radius=3 radius_z=2 percentile=20",
    "minimum radius=8",
    "maximum radius=2 subtract",
    "convolve mask=[1 2 1; 2 4 2; 1 2 1]",
    "dog sigma=1",
    "unsharp",
    "background rolling=20",
    "tophat radius=2",
    "opening radius=2",
    "closing radius=2",
    "outliers radius=2",
    "edges",
    "variance radius=3",
    "gradient sigma=1",
    "log sigma=1",
    "hessian sigma=1 sigma_z=1"
  };

  private Sweep() {}

  /** A few lines for each device. */
  public static String report(Monitor monitor) {
    return DeviceReport.sweep(checks(), monitor);
  }

  /** Each is named by its command and type. */
  public static Map<String, Check> checks() {
    Map<String, Check> checks = new LinkedHashMap<>();
    for (PixelType type : PixelType.values()) {
      for (String command : COMMANDS) {
        add(checks, command, type, VOLUME, VOLUME);
      }
    }
    add(checks, "median radius=4", PixelType.UINT16, LARGE, VOLUME.plane(0));
    return checks;
  }

  private static void add(
      Map<String, Check> checks, String command, PixelType type, Region image, Region target) {
    String[] words = command.split(" ", 2);
    Options options = Options.parse(Filters.named(words[0]), words.length > 1 ? words[1] : "");
    Node graph =
        new Step(options, null, Block.allocate(image, type), 0, new Effects())
            .addTo(new Input(type, image));
    checks.put(command + ", " + 8 * type.bytes() + "-bit", new Check(type, graph, target));
  }
}
