package gpufilters.device;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.engine.opencl.DeviceInfo;
import gpufilters.engine.opencl.Platforms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** This machine's OpenCL devices, found once, and what a value of the device key means. */
final class Devices {
  static final String AUTO = "auto";
  static final String JAVA = "java";
  static final String GPU = "gpu";
  static final String OPENCL = "opencl";
  static final String ALL = "all";

  private static volatile boolean listed;

  private final List<Candidate> all = new ArrayList<>();
  private final List<Candidate> gpus;
  private final List<String> problems;
  private final String remedy;

  private Devices() {
    Platforms platforms = new Platforms();
    problems = platforms.problems();
    remedy = DeviceReport.remedy(platforms);
    for (DeviceInfo info : platforms.devices()) {
      all.add(new Candidate(all.size(), info));
    }
    gpus = Collections.unmodifiableList(bestFirst(candidate -> candidate.info().isGpu()));
  }

  /** Loads the drivers, which the Java engine alone never needs. */
  static Devices found() {
    return Found.DEVICES;
  }

  /** Whether {@link #found} answers at once. */
  static boolean areFound() {
    return listed;
  }

  /** Whether {@link #best} answers at once, too. */
  static boolean isSettled() {
    if (!listed) {
      return false;
    }
    for (Candidate gpu : found().gpus) {
      if (!gpu.isExamined()) {
        return false;
      }
      if (!gpu.fault().isPresent()) {
        break;
      }
    }
    return true;
  }

  /** The key in force: the given one, else the environment's, else the saved one. */
  static String key(String given) {
    for (String key : new String[] {given, System.getenv("GPU_FILTERS_DEVICE")}) {
      if (key != null && !key.trim().isEmpty()) {
        return key.trim().toLowerCase(Locale.ROOT);
      }
    }
    return Settings.device().toLowerCase(Locale.ROOT);
  }

  /** In the drivers' order, which gives each its index. */
  List<Candidate> all() {
    return all;
  }

  List<String> problems() {
    return problems;
  }

  List<Candidate> gpus() {
    return gpus;
  }

  /** What auto takes: the best healthy GPU. On a CPU the Java engine is faster than OpenCL. */
  Optional<Candidate> best(Monitor monitor) {
    for (Candidate gpu : gpus) {
      Optional<String> fault = gpu.fault();
      if (!fault.isPresent()) {
        return Optional.of(gpu);
      }
      Once.say(monitor, gpu.info().name() + " is not used, because " + fault.get() + ".");
    }
    if (gpus.isEmpty()) {
      Once.say(monitor, "The filters run in Java, with the same pixels. " + advice());
    }
    return Optional.empty();
  }

  /** The devices that a key other than auto and java names: one, or several for all. */
  List<Candidate> named(String key) {
    List<Candidate> matches = matching(key);
    if (matches.isEmpty()) {
      String present =
          all.stream()
              .map(candidate -> candidate.index() + " (" + candidate.info().name() + ")")
              .collect(Collectors.joining(", "));
      throw new FilterException(
          "There is no device \""
              + key
              + "\". Use auto or java"
              + (all.isEmpty() ? ". " + advice() : ", or one of: " + present + "."));
    }
    return key.equals(ALL) ? matches : Collections.singletonList(matches.get(0));
  }

  private List<Candidate> matching(String key) {
    if (key.equals(GPU)) {
      return gpus();
    }
    // Beside a GPU, a driver for the CPU would only take the cores that feed the GPU.
    if (key.equals(ALL) && !gpus().isEmpty()) {
      return Merit.eachCardOnce(gpus, gpu -> gpu.info().vendor(), Candidate::merit);
    }
    if (key.equals(OPENCL) || key.equals(ALL)) {
      return bestFirst(candidate -> true);
    }
    // Longer numbers are model numbers, such as 4090.
    if (key.matches("[0-9]{1,2}")) {
      return bestFirst(candidate -> candidate.index() == Integer.parseInt(key));
    }
    return bestFirst(candidate -> candidate.info().name().toLowerCase(Locale.ROOT).contains(key));
  }

  private List<Candidate> bestFirst(Predicate<Candidate> filter) {
    Comparator<Candidate> byMerit = Comparator.comparing(Candidate::merit);
    return all.stream().filter(filter).sorted(byMerit).collect(Collectors.toList());
  }

  /** Why there is no GPU, and how to get one on this operating system. */
  String advice() {
    String why = problems.isEmpty() ? "" : ": " + String.join("; ", problems);
    return "No OpenCL GPU was found" + why + ". " + remedy;
  }

  private static final class Found {
    static final Devices DEVICES = new Devices();

    static {
      listed = true;
    }
  }
}
