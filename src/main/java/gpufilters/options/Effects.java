package gpufilters.options;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** What the steps of a graph do to an image besides its pixels, noted as they are added. */
public final class Effects {
  final List<Rescaling> rescalings = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  boolean hasEllipsoid;
  boolean subtractsLevels;

  /** Whether RGB alpha becomes 255, as under ImageJ's 3D rank filters and Image Calculator. */
  public boolean makesOpaque() {
    return hasEllipsoid || subtractsLevels;
  }

  /** Whether integer pixels are subtracted, so that a negative result becomes 0. */
  public boolean subtractsLevels() {
    return subtractsLevels;
  }

  /** Whether a flat area keeps its value, so that the input's display range suits the result. */
  public boolean keepsRange() {
    return rescalings.stream().allMatch(step -> step.keepsRange);
  }

  /** In the order of the steps. */
  public List<Rescaling> rescalings() {
    return Collections.unmodifiableList(rescalings);
  }

  /** What the Info line says of sizes that were rounded. */
  public String notes() {
    return notes.stream().map(note -> " (" + note + ")").collect(Collectors.joining());
  }
}
