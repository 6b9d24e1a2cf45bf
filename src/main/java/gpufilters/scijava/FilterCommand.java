package gpufilters.scijava;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.imagej.FilterRunner;
import gpufilters.options.FilterKind;
import gpufilters.options.Options;
import gpufilters.storage.ImageFilter;
import gpufilters.storage.IntervalFilter;
import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import java.lang.reflect.Field;
import java.util.Arrays;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.log.LogService;
import org.scijava.plugin.Parameter;
import org.scijava.util.ClassUtils;

/**
 * A filter as a SciJava command. Inputs are named after the macro keys, and one left null takes its
 * documented default. The fields name no ImageJ or ImgLib2 type: Fiji must patch the first before
 * they load, and the second may be absent.
 */
public abstract class FilterCommand implements Command {
  static final String MENU = "Plugins>GPU Filters>";

  private final FilterKind kind;

  @Parameter(required = false)
  LogService log;

  /** An ImagePlus or a RandomAccessibleInterval. The default is the current image. */
  @Parameter(required = false, persist = false)
  Object image;

  /** The order of an interval's axes, such as "XYZ". */
  @Parameter(required = false, persist = false)
  String axes;

  /** The size of an interval's voxel on each axis, for {@code scaled}. */
  @Parameter(required = false, persist = false)
  double[] spacing;

  @Parameter(required = false, persist = false)
  String border;

  @Parameter(required = false, persist = false)
  Double border_value;

  @Parameter(required = false, persist = false)
  String output;

  @Parameter(required = false, persist = false)
  String device;

  @Parameter(required = false, persist = false)
  String title;

  @Parameter(required = false, persist = false)
  String along;

  @Parameter(required = false, persist = false)
  String save_to;

  @Parameter(required = false, persist = false)
  Boolean scaled;

  @Parameter(required = false, persist = false)
  Boolean subtract;

  @Parameter(required = false, persist = false)
  Boolean in_place;

  @Parameter(required = false, persist = false)
  Boolean slice;

  @Parameter(required = false, persist = false)
  Boolean stack;

  @Parameter(type = ItemIO.OUTPUT)
  Object result;

  FilterCommand(FilterKind kind) {
    this.kind = kind;
  }

  @Override
  public final void run() {
    Options options = givenOptions();
    boolean wasClicked =
        image == null && options.equals(Options.of(kind)) && IJ.getInstance() != null;
    if (wasClicked) {
      new FilterRunner(kind).runWithDialog();
      return;
    }
    Object input = image != null ? image : WindowManager.getCurrentImage();
    if (input == null) {
      throw new FilterException("There is no image: pass one as the input \"image\".");
    }
    if (!(input instanceof ImagePlus)) {
      double[] voxel = spacing == null ? new double[0] : spacing;
      result = IntervalFilter.run(input, axes, options.check(), voxel, monitor());
    } else if (axes == null && spacing == null) {
      result = ImageFilter.run((ImagePlus) input, options.check(), monitor());
    } else {
      throw new FilterException(
          "\"axes\" and \"spacing\" are for ImgLib2 images. An ImagePlus has its own.");
    }
  }

  private Options givenOptions() {
    Options options = Options.of(kind);
    for (Field field : ClassUtils.getAnnotatedFields(getClass(), Parameter.class)) {
      Object value = ClassUtils.getValue(field, this);
      if (value != null && isKey(field.getName())) {
        options = options.with(field.getName(), value.toString());
      }
    }
    return options;
  }

  private static boolean isKey(String name) {
    return !Arrays.asList("log", "image", "axes", "spacing", "result").contains(name);
  }

  private Monitor monitor() {
    Thread caller = Thread.currentThread();
    return new Monitor() {
      /** Cancelling the command's Future interrupts its thread. */
      @Override
      public boolean isCancelled() {
        return caller.isInterrupted();
      }

      @Override
      public void notice(String message) {
        if (log != null) {
          log.info(message);
        }
      }
    };
  }
}
