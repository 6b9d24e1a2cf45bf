package gpufilters.engine.opencl;

import static gpufilters.Border.CONSTANT;
import static gpufilters.Border.IGNORE;
import static gpufilters.Border.MIRROR;
import static gpufilters.Border.NEAREST;
import static gpufilters.Border.WRAP;
import static gpufilters.image.PixelType.FLOAT32;
import static gpufilters.image.PixelType.UINT16;
import static gpufilters.image.PixelType.UINT8;
import static gpufilters.parity.Statistic.MAXIMUM;
import static gpufilters.parity.Statistic.MEAN;
import static gpufilters.parity.Statistic.MEDIAN;
import static gpufilters.parity.Statistic.MINIMUM;
import static gpufilters.parity.Statistic.PERCENTILE_20;
import static gpufilters.parity.Window.disc;
import static gpufilters.parity.Window.ellipsoid;
import static gpufilters.parity.Window.square;

import gpufilters.Border;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.graph.Brightness;
import gpufilters.graph.Correlation;
import gpufilters.graph.Formula;
import gpufilters.graph.Input;
import gpufilters.graph.Mask;
import gpufilters.graph.Node;
import gpufilters.graph.OrderedSum;
import gpufilters.graph.Outside;
import gpufilters.graph.Pointwise;
import gpufilters.graph.Projection;
import gpufilters.graph.Reduction;
import gpufilters.graph.Relight;
import gpufilters.graph.RollingBall;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Volumes;
import gpufilters.parity.Content;
import gpufilters.parity.Expected;
import gpufilters.parity.Graphs;
import gpufilters.parity.LargeMask;
import gpufilters.parity.Statistic;
import gpufilters.parity.Volume;
import gpufilters.parity.Weights;
import gpufilters.parity.Window;
import gpufilters.tiling.TileRunner;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** A job that reaches some of the kernels' branches, small enough for Oclgrind. */
record Variant(String name, PixelType type, Region image, Node operation, boolean isExact) {
  private static final Region PLANE = Region.ofSize(37, 21, 1);
  private static final Region VOLUME = Region.ofSize(7, 6, 9);

  /** Only large images get the largest networks. Just its corner is filtered. */
  private static final Region LARGE = Region.ofSize(4096, 2048, 1);

  static List<Variant> all() {
    return Stream.concat(filters().stream(), masks().stream()).toList();
  }

  private static List<Variant> masks() {
    return List.of(
        mask(UINT16, NEAREST, Region.ofSize(3, 3, 1), Weights.Kind.WHOLE),
        mask(UINT16, MIRROR, Region.ofSize(2, 3, 2), Weights.Kind.LARGE_WHOLE),
        mask(FLOAT32, CONSTANT, Region.ofSize(33, 1, 1), Weights.Kind.FRACTIONAL),
        mask(FLOAT32, NEAREST, Region.ofSize(2, 17, 1), Weights.Kind.FRACTIONAL),
        mask(UINT16, CONSTANT, Region.ofSize(11, 9, 1), LargeMask.WHOLE_PRODUCTS),
        mask(UINT16, NEAREST, Region.ofSize(15, 15, 1), LargeMask.MEASURED),
        mask(FLOAT32, MIRROR, Region.ofSize(65, 64, 1), LargeMask.POSITIVE));
  }

  private static List<Variant> filters() {
    return List.of(
        gaussian(FLOAT32, PLANE, NEAREST, 2, 0.7, 0),
        gaussian(UINT16, Region.ofSize(101, 127, 1), NEAREST, 1, 2, 0),
        gaussian(UINT8, PLANE, MIRROR, 4, 8.5, 0),
        gaussian(UINT16, PLANE, NEAREST, 9, 400, 0),
        gaussian(FLOAT32, VOLUME, CONSTANT, 0, 0, 12),
        of(
            "unsharp",
            UINT8,
            PLANE,
            WRAP,
            (type, edge) -> Graphs.unsharp(Graphs.input(type, edge), edge, 1, 0.6f)),
        of(
            "subtract",
            UINT16,
            PLANE,
            WRAP,
            (type, edge) -> {
              Node input = Graphs.input(type, edge);
              return Pointwise.difference(input, MEDIAN.of(input, edge, disc(1, 1)));
            }),
        of(
            "divide",
            UINT8,
            PLANE,
            NEAREST,
            (type, edge) -> {
              Node input = Graphs.input(type, edge);
              return new Pointwise(
                  Formula.FIRST.over(Formula.SECOND, 3),
                  FLOAT32,
                  input,
                  MINIMUM.of(input, edge, disc(1, 1)));
            }),
        command("background rolling=3", FLOAT32, PLANE),
        command("background rolling=35 light", UINT16, PLANE),
        command("edges", FLOAT32, PLANE),
        command("edges border=mirror", UINT8, PLANE),
        command("outliers radius=1", UINT16, PLANE),
        command("variance radius=3 radius_y=26", UINT16, PLANE),
        command("variance radius=1 radius_y=70", UINT8, PLANE),
        command("variance radius=1 radius_z=1", UINT16, VOLUME),
        command("variance radius=2", FLOAT32, PLANE),
        command("log sigma=1 sigma_z=0.5 border=constant border_value=3", FLOAT32, VOLUME),
        command("gradient sigma=1", FLOAT32, PLANE),
        command("hessian sigma=0.5 sigma_z=0.5", UINT8, VOLUME),
        relit(),
        inOrder(UINT16, true),
        inOrder(FLOAT32, false),
        exactMean(disc(2, 2)),
        exactMean(disc(3, 26)),
        exactMean(disc(1, 70)),
        projection(UINT16, Projection.Method.MAX),
        projection(FLOAT32, Projection.Method.SUM),
        projection(FLOAT32, Projection.Method.MEAN),
        window(MEAN, FLOAT32, PLANE, NEAREST, square(2, 2, 0)),
        window(MEAN, UINT16, LARGE, NEAREST, square(4, 4, 0)),
        window(MEAN, UINT8, VOLUME, IGNORE, ellipsoid(2, 2, 1)),
        window(MINIMUM, FLOAT32, VOLUME, IGNORE, ellipsoid(1, 1, 1)),
        window(MEAN, FLOAT32, PLANE, IGNORE, disc(3, 26)),
        window(MEAN, FLOAT32, PLANE, IGNORE, disc(1, 70)),
        window(MINIMUM, UINT8, PLANE, MIRROR, disc(9, 7)),
        window(MEAN, UINT16, VOLUME, CONSTANT, square(60, 50, 4)),
        window(MAXIMUM, FLOAT32, PLANE, MIRROR, square(0, 60, 0)),
        window(MEDIAN, FLOAT32, PLANE, NEAREST, disc(2, 2)),
        window(MEDIAN, UINT16, LARGE, NEAREST, disc(5, 5)),
        window(MEDIAN, FLOAT32, LARGE, IGNORE, square(4, 4, 0)),
        window(MEDIAN, UINT8, VOLUME, IGNORE, ellipsoid(1, 1, 1)),
        window(MEDIAN, UINT16, PLANE, NEAREST, disc(6, 6)),
        window(MEDIAN, FLOAT32, PLANE, IGNORE, disc(7, 4)),
        window(MEDIAN, UINT16, PLANE, IGNORE, disc(4, 7)),
        window(PERCENTILE_20, UINT8, VOLUME, CONSTANT, ellipsoid(2, 2, 4)));
  }

  private static Variant of(
      String name,
      PixelType type,
      Region image,
      Border border,
      BiFunction<PixelType, Outside, Node> operation) {
    boolean sumsFloats = !type.isInteger() && name.matches("(MEAN|mask).*");
    return new Variant(
        name + " " + type + " " + border,
        type,
        image,
        operation.apply(type, new Outside(image, border, 77)),
        !sumsFloats);
  }

  private static Variant command(String text, PixelType type, Region image) {
    boolean isExact =
        !text.matches("gradient.*|hessian.*") && (type.isInteger() || !text.startsWith("variance"));
    return new Variant(
        text + " " + type, type, image, Graphs.command(text, new Volume(type, image)), isExact);
  }

  private static Variant inOrder(PixelType type, boolean inDouble) {
    Node input = new Input(type, PLANE);
    Mask mask = new Weights(Region.ofSize(5, 3, 1), Weights.Kind.FRACTIONAL, 1).mask();
    Node sum =
        inDouble ? OrderedSum.inDouble(input, mask, 0.3) : OrderedSum.inFloat(input, mask, 0.3f, 0);
    return new Variant("ordered " + type, type, PLANE, sum, true);
  }

  /** The ramp that inexact variants get has no digit below 2^-30. */
  private static Variant exactMean(Window window) {
    Outside edge = new Outside(PLANE, NEAREST, 0);
    Node mean = Reduction.exactMean(new Input(FLOAT32, PLANE), edge, window.footprint(), 0x1p-30f);
    return new Variant("exact mean " + window, FLOAT32, PLANE, mean, false);
  }

  private static Variant relit() {
    Node colours = new Input(UINT8, VOLUME);
    Node rolled = new RollingBall(new Brightness(colours), 2, false, true, true);
    return new Variant("brightness", UINT8, VOLUME, new Relight(colours, rolled), true);
  }

  private static Variant gaussian(PixelType type, Region image, Border border, double... sigmas) {
    return of(
        "gaussian " + sigmas[0],
        type,
        image,
        border,
        (same, edge) -> Graphs.gaussian(type, edge, sigmas, false));
  }

  private static Variant projection(PixelType type, Projection.Method method) {
    Node totals =
        new Projection(
            new Input(type, VOLUME), method, VOLUME, Projection.start(method, type, VOLUME));
    return new Variant("project " + method, type, VOLUME, totals, true);
  }

  private static Variant mask(PixelType type, Border border, Region size, Weights.Kind kind) {
    return mask(type, border, new Weights(size, kind, 1).mask());
  }

  private static Variant mask(PixelType type, Border border, Region size, LargeMask kind) {
    return mask(type, border, kind.of(size, 1));
  }

  private static Variant mask(PixelType type, Border border, Mask mask) {
    return of(
        "mask " + mask.bounds(),
        type,
        PLANE,
        border,
        (same, edge) -> new Correlation(Graphs.input(type, edge), edge, mask, true));
  }

  private static Variant window(
      Statistic statistic, PixelType type, Region image, Border border, Window window) {
    return of(
        statistic + " " + window,
        type,
        image,
        border,
        (same, edge) -> statistic.operation(type, edge, window));
  }

  /** Leaves out some rows of a plane, so that the wrap border has pieces to put together. */
  Region target() {
    return image.equals(LARGE)
        ? PLANE
        : Region.ofSize(
            image.width(), image.height() - 9 * (image.height() / 20), operation.bounds().depth());
  }

  /** The Java engine is the reference here; the parity tests hold it to ImageJ and the oracle. */
  void check(Engine engine) {
    Volume pattern =
        (isExact ? Content.NON_FINITE : Content.RAMP)
            .volume(type, image.equals(LARGE) ? Region.ofSize(50, 50, 1) : image, 5);
    Volume input =
        Volume.of(
            type,
            image,
            (x, y, z) ->
                pattern.get(x % pattern.bounds().width(), y % pattern.bounds().height(), z));
    Volume expected = filter(input, new HostEngine());
    double slack = isExact ? 0 : 2e-6;
    new Expected(shifted(expected, -slack), shifted(expected, slack)).check(filter(input, engine));
  }

  private Volume filter(Volume input, Engine engine) {
    Volume whole = new Volume(operation.type(), image);
    new TileRunner(new Job(operation, input, new Volumes(target(), Axis.Z), whole, Monitor.NONE))
        .run(List.of(engine));
    return Volume.of(operation.type(), target(), whole::get);
  }

  /** An eigenvalue near 0 errs with the others of its matrix, which reach about 10. */
  private Volume shifted(Volume volume, double share) {
    double least = name.startsWith("hessian") ? 10 : 0;
    return Volume.of(
        operation.type(),
        target(),
        (x, y, z) ->
            volume.get(x, y, z)
                + (isExact ? 0 : share * Math.max(least, Math.abs(volume.get(x, y, z)))));
  }

  @Override
  public String toString() {
    return name;
  }
}
