package gpufilters.options;

import gpufilters.graph.Node;
import gpufilters.graph.Projection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** What the steps of a graph do to an image besides its pixels, noted as they are added. */
public final class Effects {
  final List<Rescaling> rescalings = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  boolean losesAlpha;
  boolean divides;
  boolean ignoresSelection;
  boolean subtractsLevels;

  /** Whether RGB alpha becomes 255, as under ImageJ's 3D rank filters and Z Project. */
  public boolean makesOpaque() {
    return losesAlpha || subtractsLevels;
  }

  /** Whether integer pixels are subtracted, so that a negative result becomes 0. */
  public boolean subtractsLevels() {
    return subtractsLevels;
  }

  /** Whether a step changes whole planes in ImageJ, whatever is selected. */
  public boolean ignoresSelection() {
    return ignoresSelection;
  }

  public boolean divides() {
    return divides;
  }

  /** Notes that the graph's result is projected. */
  public void addProjection(Projection.Method method, Node graph) {
    boolean sums = method == Projection.Method.SUM;
    rescalings.add(
        new Rescaling(
            sums ? Rescaling.Cause.CALCULATION : Rescaling.Cause.PROJECTION, !sums, graph));
    losesAlpha = true;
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
