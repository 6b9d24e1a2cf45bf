package gpufilters.device;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.engine.opencl.DeviceInfo;
import gpufilters.engine.opencl.Platforms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The engines of this machine, in words for its user. */
public final class DeviceReport {
  private static final String NOTHING_TO_TEST = "There is no OpenCL device to test.\n";

  private DeviceReport() {}

  /** Every engine with its index, what auto picks, and what to install if there is no GPU. */
  public static String text() {
    Devices devices = Devices.found();
    List<String> lines = new ArrayList<>();
    for (Candidate candidate : devices.all()) {
      DeviceInfo info = candidate.info();
      String kind = !info.isGpu() ? "CPU" : info.sharesHostMemory() ? "integrated GPU" : "GPU";
      lines.add(
          String.format(
              Locale.ROOT,
              "%d: %s (%s, %d MB, budget %d MB; %s, driver %s)",
              candidate.index(),
              info.name(),
              kind,
              info.memory() >> 20,
              candidate.budget() >> 20,
              info.platformName(),
              info.driver()));
      if (info.isGpu()) {
        candidate.fault().ifPresent(fault -> lines.add("   not used, because " + fault + "."));
      }
      candidate
          .health()
          .knownFaults()
          .forEach((family, fault) -> lines.add(DeviceSweep.refusal(family, fault)));
    }
    lines.add("java: " + new HostEngine().name());
    lines.add("auto picks: " + Dispatcher.engines(Devices.AUTO).get(0).name());
    if (devices.gpus().isEmpty()) {
      lines.add(devices.advice());
    } else {
      devices.problems().forEach(problem -> lines.add("Note: " + problem + "."));
    }
    return String.join("\n", lines) + "\n";
  }

  /** What is missing on a machine where no GPU shows. */
  static String remedy(Platforms platforms) {
    String system = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
    if (!platforms.hasJocl()) {
      return "JOCL's jar is missing. Install the plugin's whole zip, with its jars folder.";
    }
    if (system.contains("mac")) {
      return "macOS brings its own OpenCL. Delete any jocl-2.0.2.jar from ImageJ's jars: it does not work on Apple silicon. If there is none, use a Java built for this Mac's processor.";
    }
    if (system.contains("windows")) {
      return "Install the graphics driver from NVIDIA, AMD or Intel, which brings OpenCL.";
    }
    String driver = " your card's OpenCL driver: NVIDIA's own, AMD's ROCm, or intel-opencl-icd.";
    return platforms.hasLoader()
        ? "Install" + driver + " Without a graphics card, there is nothing to install."
        : "Install the OpenCL loader (ocl-icd-libopencl1 or ocl-icd) and"
            + driver
            + " If clinfo lists the card already, remove any older JOCL from ImageJ's jars.";
  }

  /** The value of the device key for a filter that is given none, spelt as in the choices. */
  public static String usualChoice() {
    String key = Devices.key(null);
    return choices().stream().filter(key::equalsIgnoreCase).findFirst().orElse(key);
  }

  /** Values for the device key: each device by its name, or by its index where names repeat. */
  public static List<String> choices() {
    List<Candidate> all = Devices.found().all();
    List<String> choices = new ArrayList<>(Arrays.asList(Devices.AUTO, Devices.JAVA));
    for (Candidate candidate : all) {
      String name = candidate.info().name();
      boolean unique =
          all.stream().filter(other -> other.info().name().contains(name)).count() == 1;
      choices.add(unique ? name : Integer.toString(candidate.index()));
    }
    if (all.size() > 1) {
      choices.add(Devices.ALL);
    }
    return choices;
  }

  /**
   * Runs each device's self-test, unless that killed a process. One that passes is trusted again.
   */
  public static String selfTest() {
    List<Candidate> all = Devices.found().all();
    if (all.isEmpty()) {
      return NOTHING_TO_TEST;
    }
    return all.stream()
        .map(
            candidate ->
                candidate.index()
                    + ": "
                    + candidate.info().name()
                    + candidate.retest().map(fault -> " FAILED: " + fault).orElse(" passed")
                    + ".\n")
        .collect(Collectors.joining());
  }

  /**
   * Tests every family of kernels on each device, and then the named checks. Only faults are
   * listed. What has killed a process before is left out, so a sweep gets further each time.
   */
  public static String sweep(Map<String, Check> checks, Monitor monitor) {
    // A driver for the processor, which auto never uses, must not crash before a card's report.
    Devices devices = Devices.found();
    List<Candidate> swept = devices.gpus().isEmpty() ? devices.all() : devices.gpus();
    return swept.isEmpty() ? NOTHING_TO_TEST : new DeviceSweep(checks, monitor).of(swept);
  }

  /** The value of the device key for the GPU that a cluster assigns by this number. */
  public static String gpuKey(int address) {
    return GpuAddress.find(address)
        .map(candidate -> Integer.toString(candidate.index()))
        .orElseThrow(
            () -> new FilterException("There is no GPU number " + address + ".\n" + text()));
  }
}
