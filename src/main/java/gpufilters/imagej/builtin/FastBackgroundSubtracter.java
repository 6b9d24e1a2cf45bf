package gpufilters.imagej.builtin;

import gpufilters.filters.Background;
import gpufilters.filters.Filters;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.plugin.filter.BackgroundSubtracter;
import ij.plugin.filter.PlugInFilterRunner;
import ij.process.ColorProcessor;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import java.awt.Rectangle;
import java.util.function.Consumer;

/** ImageJ's Subtract Background, with our engines under its own dialog. */
public final class FastBackgroundSubtracter extends BackgroundSubtracter {
  private final PlaneShortcut shortcut = new PlaneShortcut("Subtract Background");

  /** Whether the runner leaves it to us to keep the input that ImageJ subtracts from. */
  private volatile boolean takesSnapshots;

  @Override
  public int showDialog(ImagePlus image, String command, PlugInFilterRunner runner) {
    int flags = shortcut.plan(image, super.showDialog(image, command, runner));
    takesSnapshots = shortcut.wantsStack() && (flags & SNAPSHOT) != 0;
    return takesSnapshots ? flags & ~SNAPSHOT : flags;
  }

  @Override
  public void setNPasses(int passes) {
    super.setNPasses(passes);
    shortcut.begin();
  }

  @Override
  public void rollingBallBrightnessBackground(
      ColorProcessor plane,
      double radius,
      boolean create,
      boolean light,
      boolean slides,
      boolean smooths,
      boolean corners) {
    roll(
        plane,
        digits -> ball(plane, radius, create, light, slides, smooths),
        any ->
            new BackgroundSubtracter()
                .rollingBallBrightnessBackground(
                    (ColorProcessor) any, radius, create, light, slides, smooths, corners));
  }

  @Override
  public void rollingBallBackground(
      ImageProcessor plane,
      double radius,
      boolean create,
      boolean light,
      boolean slides,
      boolean smooths,
      boolean corners) {
    boolean isHigh = light != plane.isInvertedLut();
    roll(
        plane,
        digits ->
            ball(plane, radius, create, isHigh, slides, smooths).with(Background.SEPARATE, true),
        any -> {
          if (any instanceof FloatProcessor && (takesSnapshots || !any.equals(plane))) {
            any.snapshot();
          }
          super.rollingBallBackground(any, radius, create, light, slides, smooths, corners);
        });
  }

  /** The ball ignores a selection. */
  private void roll(ImageProcessor plane, Work work, Consumer<ImageProcessor> builtIn) {
    Rectangle area = plane.getRoi();
    ImageProcessor mask = plane.getMask();
    plane.resetRoi();
    shortcut.filter(plane, work, builtIn);
    plane.setRoi(area);
    plane.setMask(mask);
  }

  private static Options ball(
      ImageProcessor plane,
      double radius,
      boolean create,
      boolean light,
      boolean slides,
      boolean smooths) {
    Work.require(!slides, "We have no sliding paraboloid.");
    Work.requireArea(plane);
    return Options.of(Filters.BACKGROUND)
        .with(Background.ROLLING, radius)
        .with(Background.CREATE, create)
        .with(Background.LIGHT, light)
        .with(Background.DISABLE, !smooths);
  }
}
