package gpufilters.engine.opencl;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Kernels that a device is trusted with together, or not at all. A program belongs to the first
 * family that claims it.
 */
public enum Family {
  GAUSSIANS("Gaussian blurs", Family::blursBothWays, "gaussian_tile.cl", "local_tile.cl"),
  LONG_GAUSSIANS("Gaussian blurs along one axis or above sigma 2", "gaussian_tile.cl"),
  WIDE_GAUSSIANS("Gaussian blurs above sigma 8.5", "gaussian_wide.cl"),
  SMALL_FLOAT_MEDIANS("small 32-bit medians", Family::readsFloats, "select_patch.cl", "patch.cl"),
  SMALL_MEDIANS("small medians", "select_patch.cl", "patch.cl"),
  LARGE_FLOAT_MEDIANS(
      "large 32-bit medians",
      Family::readsFloats,
      "sorted_tile.cl",
      "tile_bins.cl",
      "tile_sort.cl",
      "tile_select.cl"),
  LARGE_MEDIANS(
      "large medians", "sorted_tile.cl", "tile_bins.cl", "tile_count.cl", "tile_select.cl"),
  VARIANCES("variances", "variance_rules.cl", "wide.cl"),
  EXACT_MEANS("the built-in 32-bit Mean", "exact_mean_rules.cl", "wide.cl"),
  SMALL_WINDOWS("small means, minima and maxima", "reduce_patch.cl", "reduce_rules.cl"),
  LARGE_WINDOWS(
      "large means, minima and maxima",
      "reduce_rules.cl",
      "reduce_partial.cl",
      "reduce_disc.cl",
      "reduce_columns.cl"),
  MASKS("masks", "correlate.cl", "local_tile.cl"),
  LARGE_MASKS(
      "large masks", "modular.cl", "residues.cl", "transform.cl", "recombine.cl", "wide.cl"),
  ORDERED_SUMS("the built-in Convolve, Smooth and Sharpen", "ordered_sum.cl", "wide.cl"),
  ROLLING_BALLS("the rolling ball", "rolling_ball.cl"),
  EDGES("edges", "sobel.cl", "rounding.cl"),
  DERIVATIVES("derivatives", "taps.cl"),
  EIGENVALUES("eigenvalues", "eigenvalue.cl"),
  COLOURS("the brightness of RGB images", "colour.cl", "rounding.cl"),
  FORMULAS("arithmetic between images", Family::calculates, "combine.cl", "rounding.cl"),
  PROJECTIONS("projections", "project.cl", "wide.cl"),

  WRAPS("the wrap border", "copy.cl"),

  /**
   * Launches of any family whose work-items loop for long. Rusticl's driver for processors ends all
   * loops after 65,535 rounds, without a word.
   */
  LONG_LOOPS("very large windows", program -> false, "reduce_columns.cl"),

  /** The least that a device must do, so their check is its self-test. */
  CONVERSIONS("conversions", "combine.cl");

  /** Instructions of one work-item: fewer than 65,535 rounds of any of our loops take. */
  private static final double LONG_WORK = 2e5;

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
  private final Predicate<Program> condition;

  @SuppressWarnings("ImmutableEnumChecker") // Never changed.
  private final List<String> files;

  Family(String title, String... files) {
    this(title, program -> true, files);
  }

  /** It claims the programs that have its first file and meet the condition. */
  Family(String title, Predicate<Program> condition, String... files) {
    this.title = title;
    this.condition = condition;
    this.files = Arrays.asList(files);
  }

  /** Gives the gate each family that a launch of so much work relies on. */
  static void admit(Launch launch, double work, Consumer<Family> gate) {
    gate.accept(of(launch.program()));
    if (work > LONG_WORK * launch.grid().voxels() * launch.program().group()) {
      gate.accept(LONG_LOOPS);
    }
  }

  static Family of(Program program) {
    for (Family family : values()) {
      if (program.files().contains(family.files.get(0)) && family.condition.test(program)) {
        return family;
      }
    }
    return CONVERSIONS;
  }

  private static boolean calculates(Program program) {
    return !program.resolve("FORMULA(first, second)").equals("first");
  }

  private static boolean readsFloats(Program program) {
    return program.resolve("IN_FLOAT").equals("1");
  }

  private static boolean blursBothWays(Program program) {
    return program.resolve("BLUR_X").equals("1") && program.resolve("BLUR_Y").equals("1");
  }

  /** What users call it. */
  public String title() {
    return title;
  }

  /** The text of its main files, so that a verdict does not outlast an update of them. */
  public String source() {
    StringBuilder text = new StringBuilder(Program.read("block.cl"));
    files.forEach(file -> text.append(Program.read(file)));
    return text.toString();
  }
}
