package gpufilters.device;

import gpufilters.engine.opencl.DeviceInfo;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The number by which a cluster assigns a GPU: nvidia-smi's, which counts along the PCI bus. */
final class GpuAddress {
  private GpuAddress() {}

  /** Without NVIDIA's cards, GPUs count in the drivers' order. */
  static Optional<Candidate> find(int address) {
    List<Candidate> gpus =
        Devices.found().all().stream()
            .filter(candidate -> candidate.info().isGpu())
            .collect(Collectors.toList());
    List<Candidate> nvidia =
        gpus.stream()
            .filter(gpu -> gpu.info().isNvidia())
            .sorted(
                Comparator.comparing(
                    Candidate::info, Comparator.comparingLong(DeviceInfo::busPosition)))
            .collect(Collectors.toList());
    List<Candidate> counted = nvidia.isEmpty() ? gpus : nvidia;
    int position =
        nvidia.isEmpty() ? address : position(address, System.getenv("CUDA_VISIBLE_DEVICES"));
    return position >= 0 && position < counted.size()
        ? Optional.of(counted.get(position))
        : Optional.empty();
  }

  /**
   * Its place among the cards that CUDA_VISIBLE_DEVICES leaves to OpenCL, or -1 if it is hidden.
   */
  static int position(int address, String visible) {
    if (visible == null || !visible.matches("\\s*\\d{1,4}(\\s*,\\s*\\d{1,4})*\\s*")) {
      return address;
    }
    return Arrays.stream(visible.split(",", -1))
        .map(number -> Integer.valueOf(number.trim()))
        .sorted()
        .collect(Collectors.toList())
        .indexOf(address);
  }
}
