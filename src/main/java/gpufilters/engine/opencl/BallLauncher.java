package gpufilters.engine.opencl;

import gpufilters.graph.RollingBall;
import gpufilters.image.Axis;
import gpufilters.image.Region;

/** Launches the four passes of rolling_ball.cl. */
final class BallLauncher {
  private static final int PIXEL_WORK = 60;

  private final Workspace workspace;
  private final RollingBall ball;
  private final int group;

  BallLauncher(Workspace workspace, RollingBall ball) {
    this.workspace = workspace;
    this.ball = ball;
    group = workspace.limits().group(Tuning.SHEET_GROUP);
  }

  DeviceBlock run(DeviceBlock in, Region target) {
    DeviceBlock shrunk = workspace.allocate(Element.FLOAT, ball.samples(target, 2), in.image());
    workspace.launch(
        (double) PIXEL_WORK * ball.factor * ball.factor * shrunk.region().voxels(),
        () ->
            withGrid(Launch.inSheets(program(in), "shrink_by_least", in, shrunk))
                .with("third", ball.smooths ? RollingBall.THIRD : 0f));
    DeviceBlock centres = touch(in, shrunk, ball.samples(target, 1));
    DeviceBlock surface = touch(in, centres, ball.samples(target, 0));
    DeviceBlock out = workspace.allocate(in.element(), target, in.image());
    workspace.launch(
        (double) PIXEL_WORK * target.voxels(),
        () ->
            withGrid(Launch.inSheets(program(in), "enlarge_surface", in, out))
                .with("surface", surface)
                .with("subtracts", ball.subtracts ? 1 : 0)
                .with("rounding", ball.rounding()));
    workspace.free(surface);
    return out;
  }

  private DeviceBlock touch(DeviceBlock pixels, DeviceBlock samples, Region target) {
    DeviceBlock out = workspace.allocate(Element.FLOAT, target, samples.image());
    int rows = group / WorkGroups.SHEET_WIDTH * Tuning.BALL_RUN;
    Region grid = WorkGroups.covering(target, WorkGroups.SHEET_WIDTH, rows, 1);
    workspace.launch(
        5.0 * (ball.reach + 1) * (ball.reach + 1) * target.voxels(),
        () ->
            new Launch(program(pixels), "touch", grid)
                .between(samples, out)
                .with("reach", ball.reach)
                .with(
                    "heights",
                    new Table(
                        "ball " + ball.radius + " " + ball.reach,
                        () -> Table.of(ball.heights()).words())));
    workspace.free(samples);
    return out;
  }

  /** One program serves all passes and radii. */
  private Program program(DeviceBlock pixels) {
    return new Program(group, pixels, pixels, "rolling_ball.cl").define("RUN", Tuning.BALL_RUN);
  }

  private Launch withGrid(Launch launch) {
    return launch
        .with("shift", Integer.numberOfTrailingZeros(ball.factor))
        .with("lastSample", ball.lastSample(Axis.X), ball.lastSample(Axis.Y), 0)
        .with("sign", ball.fromAbove ? -1f : 1f);
  }
}
