package gpufilters.imagej.dialog;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.imagej.stack.ImageFilter;
import gpufilters.options.Options;
import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import ij.gui.Overlay;
import ij.gui.Roi;
import ij.process.ImageProcessor;
import ij.process.LUT;
import java.awt.EventQueue;
import java.awt.Image;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** Draws a filter's result over the image as an overlay, so that its pixels are never written. */
final class Preview implements AutoCloseable {
  private final ImagePlus image;
  private final Overlay usersOverlay;
  private final boolean overlayWasHidden;
  private final Consumer<String> onFailure;
  private final ExecutorService worker = Executors.newSingleThreadExecutor(Preview::daemon);

  /** The number of the latest request. Work on any other is stale. */
  private final AtomicInteger latest = new AtomicInteger();

  private boolean isShowing;

  /** The failure's message is passed on the event thread. */
  Preview(ImagePlus image, Consumer<String> onFailure) {
    this.image = image;
    this.onFailure = onFailure;
    usersOverlay = image.getOverlay();
    overlayWasHidden = image.getHideOverlay();
  }

  /** Cancels the work under way, and starts on these options. */
  synchronized void show(Options options) {
    int request = latest.incrementAndGet();
    if (!worker.isShutdown()) {
      worker.execute(() -> compute(options, request));
    }
  }

  synchronized void hide() {
    latest.incrementAndGet();
    if (isShowing) {
      isShowing = false;
      image.setOverlay(usersOverlay);
      image.setHideOverlay(overlayWasHidden);
    }
  }

  @Override
  public synchronized void close() {
    hide();
    worker.shutdown();
  }

  private void compute(Options options, int request) {
    DoubleConsumer bar =
        fraction -> {
          if (latest.get() == request) {
            IJ.showProgress(fraction);
          }
        };
    Monitor monitor = Monitor.of(bar, () -> latest.get() != request, IJ::log);
    try {
      if (!monitor.isCancelled()) {
        cover(render(options, monitor), request);
      }
    } catch (CancellationException e) {
      // A newer request is waiting.
    } catch (FilterException | OutOfMemoryError e) {
      EventQueue.invokeLater(
          () -> {
            if (!monitor.isCancelled()) {
              hide();
              onFailure.accept("No preview: " + e.getMessage());
            }
          });
    } finally {
      IJ.showProgress(1.0);
    }
  }

  private synchronized void cover(Image picture, int request) {
    if (latest.get() == request) {
      Overlay overlay = new Overlay(new PreviewRoi(picture));
      overlay.selectable(false);
      if (usersOverlay != null && !overlayWasHidden) {
        for (Roi roi : usersOverlay) {
          overlay.add(roi);
        }
      }
      isShowing = true;
      image.setOverlay(overlay);
    }
  }

  private Image render(Options options, Monitor monitor) {
    if (image.getCompositeMode() != IJ.COMPOSITE) {
      return plane(options, image.getC(), monitor).createImage();
    }
    CompositeImage composite = (CompositeImage) image;
    LUT[] luts = new LUT[image.getNChannels()];
    ImageStack channels = new ImageStack(image.getWidth(), image.getHeight());
    for (int c = 1; c <= luts.length; c++) {
      ImageProcessor plane = plane(options, c, monitor);
      channels.addSlice(plane);
      luts[c - 1] = plane.getLut();
    }
    CompositeImage merged = new CompositeImage(new ImagePlus("", channels), IJ.COMPOSITE);
    merged.setLuts(luts);
    merged.setProp("CompositeProjection", image.getProp("CompositeProjection"));
    System.arraycopy(
        composite.getActiveChannels(),
        0,
        merged.getActiveChannels(),
        0,
        merged.getActiveChannels().length);
    return merged.getImage();
  }

  /** A channel of the current slice and frame, in the colours that the result will have. */
  private ImageProcessor plane(Options options, int channel, Monitor monitor) {
    int index =
        image.isComposite()
            ? image.getStackIndex(channel, image.getZ(), image.getT())
            : image.getCurrentSlice();
    ImageProcessor plane = ImageFilter.preview(image, options, index, monitor);
    if (image.isComposite()) {
      LUT colours = ((CompositeImage) image).getChannelLut(channel);
      double min = plane.getMin();
      double max = plane.getMax();
      plane.setColorModel(
          image.getCompositeMode() == IJ.GRAYSCALE ? null : colours.getColorModel());
      plane.setMinAndMax(min, max);
    }
    return plane;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "GPU Filters preview");
    thread.setDaemon(true);
    return thread;
  }
}
