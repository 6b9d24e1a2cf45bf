package gpufilters.imagej.stack;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.filters.Recipe;
import gpufilters.image.Region;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.run.FilteredImage;
import ij.ImagePlus;
import ij.process.ImageProcessor;
import java.awt.Rectangle;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;

/**
 * A filter that keeps the type, run over an image's own arrays as ImageJ's filters are. It needs no
 * second stack, and touches nothing but pixels.
 */
public final class Overwrite {
  private final InputImage input;
  private final Options options;
  private final FilteredImage filtered;
  private final Region target;
  private final RimSink sink;

  /** Only the area is written: all of it, or what its mask holds if there is one. */
  public Overwrite(ImagePlus image, Rectangle area, ImageProcessor mask, Options options) {
    SavedSettings.load();
    this.options = options;
    input = new InputImage(image, false);
    filtered = new FilteredImage(input, new Recipe(options), Monitor.NONE);
    SelectedArea selection = new SelectedArea(area, mask, image.getWidth(), image.getHeight());
    target = selection.within(input.bounds());
    PlaneSink planes =
        new PlaneSink(input.layout(), filtered.effects().makesOpaque() ? null : input) {
          @Override
          Object create(int index) {
            return input.plane(index);
          }
        };
    if (mask != null) {
      planes.select(selection, input::arrayOf);
    }
    sink = new RimSink(planes, target, filtered.graph(), filtered.depth());
  }

  /** Returns the name of what did the work. If this throws, some planes may be half done. */
  public String run(Monitor monitor) {
    return filtered.copy(filtered.graph(), target, sink, monitor);
  }

  /** Whether a plane, counted from 0, has any of the result. */
  public boolean hasChanged(int plane) {
    return sink.isStarted(sink.partOf(plane));
  }

  public boolean hasChanged() {
    return IntStream.range(0, sink.partCount()).anyMatch(sink::isStarted);
  }

  /** As {@link #run}, but from the first changed pixel on, it is neither stopped nor given up. */
  public String runWhole(Monitor monitor) {
    try {
      return run(
          Monitor.of(
              monitor::progress, () -> monitor.isCancelled() && !hasChanged(), monitor::notice));
    } catch (CancellationException | FilterException | OutOfMemoryError e) {
      if (!hasChanged()) {
        throw e;
      }
      return complete(target);
    }
  }

  /** After a failure or a {@link CancellationException}, makes each plane whole or untouched. */
  public void completeStartedPlanes() {
    for (int part = 0; part < sink.partCount(); part++) {
      if (sink.isStarted(part) && !sink.isComplete(part)) {
        complete(sink.box(part));
      }
    }
  }

  private String complete(Region box) {
    try {
      return filtered.copy(filtered.graph(), box, sink, Monitor.NONE);
    } catch (FilterException e) {
      Recipe inJava = new Recipe(options.with(Keys.DEVICE, "java"));
      FilteredImage again = new FilteredImage(input, inJava, Monitor.NONE);
      return again.copy(again.graph(), box, sink, Monitor.NONE);
    }
  }
}
