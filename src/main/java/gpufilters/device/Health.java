package gpufilters.device;

import gpufilters.FilterException;
import gpufilters.engine.Engine;
import gpufilters.engine.HandOver;
import gpufilters.engine.opencl.BinaryCache;
import gpufilters.engine.opencl.CacheFolder;
import gpufilters.engine.opencl.CrashRecord;
import gpufilters.engine.opencl.Family;
import gpufilters.engine.opencl.OpenClDevice;
import java.io.File;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Which families of kernels one device is trusted with. Each is checked before its first use. A
 * pass and a crash are kept on disk; a family that gave wrong pixels is checked by each process.
 */
final class Health {
  private static final String WRONG = "it computed wrong pixels in a test. Update its driver";

  private final OpenClDevice device;
  private final Map<Family, Optional<String>> faults = new ConcurrentHashMap<>();

  Health(OpenClDevice device) {
    this.device = device;
  }

  /** Lets a family through without ever waiting for the driver. */
  void admitIfChecked(Family family) {
    if (!faults.containsKey(family)) {
      throw new HandOver();
    }
    admit(family);
  }

  /** Lets a family through, after its check if that is due. */
  void admit(Family family) {
    fault(family).ifPresent(fault -> refuse(family, fault));
  }

  /** The same for a device that the user named, which gets another try after a crash. */
  void admitNamed(Family family) {
    if (!isChecked(family)) {
      synchronized (this) {
        if (!isChecked(family)) {
          forgive(family);
          faults.put(family, check(family, false, this::forgive));
        }
      }
    }
    admit(family);
  }

  /**
   * Why the family is not to be used, if it is not.
   *
   * @throws FilterException if its check could not run, which is no verdict
   */
  Optional<String> fault(Family family) {
    Optional<String> known = faults.get(family);
    return known != null ? known : examine(family, false);
  }

  /** The same by a new check, unless the last one killed its process. */
  Optional<String> recheck(Family family) {
    return examine(family, true);
  }

  /** What is held against any family but the self-test's, without a new check. */
  Map<Family, String> knownFaults() {
    Map<Family, String> known = new EnumMap<>(Family.class);
    for (Family family : EnumSet.complementOf(EnumSet.of(Family.CONVERSIONS))) {
      faults.getOrDefault(family, crash(family)).ifPresent(fault -> known.put(family, fault));
    }
    return known;
  }

  /** Forgets the family's crashes. */
  synchronized void forgive(Family family) {
    crashes(family).traces().forEach(File::delete);
    if (!isChecked(family)) {
      faults.remove(family);
    }
  }

  private boolean isChecked(Family family) {
    Optional<String> known = faults.get(family);
    return known != null && known.orElse(WRONG).equals(WRONG);
  }

  private synchronized Optional<String> examine(Family family, boolean afresh) {
    if (afresh || !faults.containsKey(family)) {
      Optional<String> crash = crash(family);
      // A check may need another family's kernels, which must not get to crash again.
      Consumer<Family> gate = used -> crash(used).ifPresent(fault -> refuse(used, fault));
      faults.put(family, crash.isPresent() ? crash : check(family, afresh, gate));
    }
    return faults.get(family);
  }

  private Optional<String> crash(Family family) {
    return crashes(family).traces().stream()
        .findFirst()
        .map(
            trace ->
                "the process ended while its driver compiled or first ran a kernel. To try it again, name it with the device key, or delete "
                    + trace.getParent());
  }

  private Optional<String> check(Family family, boolean afresh, Consumer<Family> gate) {
    String subject = device.info().fingerprint() + "\n" + family + "\n" + family.source();
    BinaryCache record = new BinaryCache(CacheFolder.file("checks", subject));
    if (!afresh && record.load().filter(passed -> passed[0] == 1).isPresent()) {
      return Optional.empty();
    }
    Engine engine = device.engine(device.defaultBudget(), gate);
    boolean passes =
        crashes(family)
            .during(() -> FamilyChecks.of(family).stream().allMatch(each -> each.passesOn(engine)));
    record.store(new byte[] {(byte) (passes ? 1 : 0)});
    return passes ? Optional.empty() : Optional.of(WRONG);
  }

  private CrashRecord crashes(Family family) {
    return device.info().crashes(family);
  }

  private void refuse(Family family, String fault) {
    throw new UnfitException(
        device.info().name() + " is not used for " + family.title() + ", because " + fault + ".");
  }
}
