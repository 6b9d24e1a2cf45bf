package gpufilters.engine.opencl;

import gpufilters.Border;
import gpufilters.graph.Band;
import gpufilters.graph.Correlation;
import gpufilters.graph.Mask;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.Arrays;
import java.util.List;

/** Correlates with a large mask by the number-theoretic transform: see docs/kernels.md. */
final class TransformLauncher {
  private static final int GROUP = 256;
  private static final int RUN = 4;
  private static final int MOST_SCANNING_GROUPS = 1024;

  /** Enough residues at once to fill a large card. */
  private static final int BATCH_RESIDUES = 1 << 24;

  /** A prime in a round costs as much as this many weights of the direct kernel, in float. */
  private static final int WEIGHTS_A_PRIME = 500;

  /** With more slack than this, in levels, too many pixels would be summed twice. */
  private static final double MOST_SLACK = 0x1p-8;

  private static final int LEVEL_WORK = 6;
  private static final int LOAD_WORK = 100;
  private static final int OUTPUT_WORK = 300;
  private static final int MONTGOMERY_BITS = 32;

  private final Workspace workspace;
  private final Correlation correlation;
  private final Mask mask;
  private final DeviceBlock in;
  private final DeviceBlock out;
  private final int group;
  private final LineCut cut;
  private final int batch;
  private final DeviceBlock spectrum;
  private final DeviceBlock lines;
  private final DeviceBlock totals;

  TransformLauncher(Workspace workspace, Correlation correlation, DeviceBlock in, DeviceBlock out) {
    this.workspace = workspace;
    this.correlation = correlation;
    this.in = in;
    this.out = out;
    mask = correlation.mask();
    group = workspace.limits().group(GROUP);
    List<Round> rounds = Round.all(correlation, Round.USUAL_BANDS);
    int primes = rounds.stream().mapToInt(Round::primes).max().orElse(1);
    long room = workspace.scratchAllowance() / Integer.BYTES / primes;
    cut = LineCut.cheapest(mask, out.region(), farLevels(), room / 2);
    long fitting = Math.min((room >> cut.levels) - 1, (BATCH_RESIDUES / primes) >> cut.levels);
    batch = (int) Math.max(1, Math.min(fitting, cut.blocks()));
    spectrum = scratch(Element.UINT, primes << cut.levels);
    lines = scratch(Element.UINT, (batch * primes) << cut.levels);
    boolean addsUp = rounds.size() > 1 || in.element() == Element.FLOAT;
    totals = scratch(Element.ULONG, addsUp ? (int) out.region().voxels() : 1);
  }

  /** Neither the tile nor its pixels have a say, since the direct kernel rounds otherwise. */
  static boolean suits(Correlation correlation) {
    double direct = CorrelateLauncher.cost(correlation);
    if (direct <= WEIGHTS_A_PRIME
        || slack(correlation) * Math.abs(correlation.scale()) > MOST_SLACK) {
      return false;
    }
    int primes = Round.all(correlation, Round.USUAL_BANDS).stream().mapToInt(Round::primes).sum();
    return primes > 0 && direct > (double) WEIGHTS_A_PRIME * primes;
  }

  private static double slack(Correlation correlation) {
    return correlation.roundsProducts()
        ? correlation.roundingSlack(correlation.type().maxLevel())
        : 0;
  }

  /** The levels that a work-item takes at once. Five would take 139 registers on AMD's cards. */
  private int farLevels() {
    return workspace.limits().hasManyRegisters() ? 5 : 4;
  }

  private DeviceBlock scratch(Element element, int count) {
    return workspace.allocate(element, Region.ofSize(count, 1, 1), out.image());
  }

  void run() {
    List<Round> rounds = Round.all(correlation, in.element() == Element.FLOAT ? findBands() : 0);
    for (int i = 0; i < rounds.size(); i++) {
      Round round = rounds.get(i);
      if (i == 0 || !round.sharesSpectrumWith(rounds.get(i - 1))) {
        loadWeights(round);
        transform(spectrum, round, 1);
      }
      for (int first = 0; first < cut.blocks(); first += batch) {
        int blocks = (int) Math.min(batch, cut.blocks() - first);
        loadPixels(round, first, blocks);
        transform(lines, round, blocks);
        recombine(round, first, blocks, i == 0, i == rounds.size() - 1);
      }
    }
    Arrays.asList(spectrum, lines, totals).forEach(workspace::free);
  }

  private int findBands() {
    int count = (int) in.region().voxels();
    int groups = Math.min(WorkGroups.ceilDiv(count, RUN * group), MOST_SCANNING_GROUPS);
    DeviceBlock found = scratch(Element.UINT, groups);
    workspace.launch(
        20.0 * count,
        () ->
            new Launch(loading(in), "find_bands", found.region())
                .with("in", in.buffer())
                .with("count", count)
                .with("groups", groups)
                .with("found", found.buffer()));
    int[] words = workspace.peek(found).orElse(new int[] {Round.USUAL_BANDS});
    workspace.free(found);
    return Arrays.stream(words)
        .reduce(Round.bandBit(correlation.outside().value()), (a, b) -> a | b);
  }

  /** The factor undoes the line's length, and the divisions of three reductions. */
  private void loadWeights(Round round) {
    // No band of weights holds a NaN, so even MARKS gives 0 around the mask.
    DeviceBlock block =
        new DeviceBlock(null, Element.FLOAT, mask.bounds(), mask.bounds())
            .bordered(Border.CONSTANT, Float.NaN);
    workspace.launch(
        (double) LOAD_WORK * (1 << cut.levels),
        () ->
            load(block, round, round.weights, 0, 1, 3 * MONTGOMERY_BITS - cut.levels)
                .with("in", weights())
                .with("inLayout", block.layout())
                .with("lines", spectrum.buffer())
                .with("origin", 0, 0, 0)
                .with("direction", 1));
  }

  private void loadPixels(Round round, int first, int blocks) {
    Region target = out.region();
    workspace.launch(
        (double) LOAD_WORK * (blocks << cut.levels),
        () ->
            load(in, round, round.pixels, first, blocks, 2 * MONTGOMERY_BITS)
                .with("in", in)
                .with("lines", lines.buffer())
                .with(
                    "origin",
                    target.x() - mask.centre(Axis.X),
                    target.y() - mask.centre(Axis.Y),
                    target.z() - mask.centre(Axis.Z))
                .with("direction", -1));
  }

  private Launch load(DeviceBlock from, Round round, Band band, int first, int blocks, int power) {
    int[] factors = Primes.powersOfTwo(power);
    Region grid = Region.ofSize((1 << cut.levels) / RUN / group, 1, blocks);
    return new Launch(loading(from), "load_residues", grid)
        .with("cut", cut.slots(round.primes(), first))
        .with("band", band.lowest, band.highest, band.unit)
        .with("kind", round.kind.ordinal())
        .with("factors", factors[0], factors[1], factors[2]);
  }

  /** The mask's lines become its spectrum. Those of blocks become their sums. */
  private void transform(DeviceBlock data, Round round, int blocks) {
    boolean isMask = data.equals(spectrum);
    for (int pass = 0; pass < cut.farPasses(); pass++) {
      transformFar(data, round, blocks, pass, false);
    }
    workspace.launch(
        work(round, blocks, (isMask ? 1 : 2) * LineCut.NEAR_LEVELS),
        () ->
            transforming("transform_near", data, round, blocks, 1 << LineCut.NEAR_LEVELS)
                .with("spectrum", spectrum.buffer())
                .with("isMask", isMask ? 1 : 0));
    for (int pass = cut.farPasses() - 1; pass >= 0 && !isMask; pass--) {
      transformFar(data, round, blocks, pass, true);
    }
  }

  private void transformFar(DeviceBlock data, Round round, int blocks, int pass, boolean isBack) {
    int below = cut.levelsAfter(pass + 1);
    int levels = cut.levelsAfter(pass) - below;
    workspace.launch(
        work(round, blocks, levels),
        () ->
            transforming("transform_far", data, round, blocks, group << levels)
                .with("levels", levels)
                .with("below", below)
                .with("isBack", isBack ? 1 : 0));
  }

  private double work(Round round, int blocks, int levels) {
    return LEVEL_WORK * (levels + 4.0) * round.primes() * (blocks << cut.levels);
  }

  private Launch transforming(String kernel, DeviceBlock data, Round round, int blocks, int each) {
    Region grid = Region.ofSize((1 << cut.levels) / each, round.primes(), blocks);
    Program program =
        program(data, data, "modular.cl", "transform.cl").define("FAR_LEVELS", farLevels());
    return new Launch(program, kernel, grid)
        .with("lines", data.buffer())
        .with("cut", cut.slots(round.primes(), 0))
        .with("roots", Primes.ROOT_TABLE);
  }

  private void recombine(Round round, int first, int blocks, boolean isFirst, boolean isLast) {
    int outputs = (int) cut.step.voxels();
    // At most about one pixel in a hundred is in doubt, and each of its weights takes ten steps.
    double doubts = correlation.roundsProducts() ? 0.1 * mask.count() : 0;
    workspace.launch(
        (OUTPUT_WORK + doubts) * outputs * blocks,
        () -> {
          Program program =
              program(in, out, "modular.cl", "wide.cl", "recombine.cl")
                  .define("ROUNDS_PRODUCTS", correlation.roundsProducts());
          Region grid = Region.ofSize(WorkGroups.ceilDiv(outputs, RUN * group), 1, blocks);
          return new Launch(program, "recombine", grid)
              .between(in, out)
              .with("lines", lines.buffer())
              .with("cut", cut.slots(round.primes(), first))
              .with("kind", round.kind.ordinal())
              .with("power", round.power())
              .with("totals", totals.buffer())
              .with("isFirst", isFirst ? 1 : 0)
              .with("isLast", isLast ? 1 : 0)
              .with("scale", Double.doubleToLongBits(correlation.scale()))
              .with("weights", weights())
              .with("maskSize", mask.size(Axis.X), mask.size(Axis.Y), mask.size(Axis.Z))
              .with("slack", Double.doubleToLongBits(slack(correlation)));
        });
  }

  /** Known by its mask, so that no launch has to compare the weights. */
  private Table weights() {
    return new Table(mask, () -> Table.of(mask.weights()).words());
  }

  private Program loading(DeviceBlock from) {
    return program(from, lines, "modular.cl", "residues.cl")
        .define("BAND_EXPONENTS", Round.BAND_EXPONENTS);
  }

  private Program program(DeviceBlock from, DeviceBlock to, String... files) {
    return Primes.defineIn(new Program(group, from, to, files))
        .nameSlots(LineCut.Slot.class)
        .define("RUN", RUN);
  }
}
