package gpufilters.scijava;

import gpufilters.FilterException;
import gpufilters.engine.Monitor;
import gpufilters.imagej.Caller;
import gpufilters.imagej.FijiHooks;
import gpufilters.imagej.FilterRunner;
import gpufilters.imagej.stack.ImageFilter;
import gpufilters.imglib2.ImgLib2Version;
import gpufilters.imglib2.IntervalFilter;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Options;
import ij.IJ;
import ij.ImagePlus;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.log.LogService;
import org.scijava.plugin.Parameter;
import org.scijava.thread.ThreadService;
import org.scijava.util.ClassUtils;

/**
 * A filter as a SciJava command. Inputs are named after the macro keys, and one left null takes its
 * documented default. The fields name no ImageJ or ImgLib2 type: Fiji must patch the first before
 * they load, and the second may be absent.
 */
public abstract class FilterCommand implements Command {
  static final String MENU = "Plugins>GPU Filters>";

  private final FilterKind kind;
  private final Map<Field, Object> settled = new HashMap<>();

  @Parameter(required = false)
  LogService log;

  /**
   * An ImagePlus, a Dataset or another RandomAccessibleInterval. The default is the current image.
   */
  @Parameter(required = false, persist = false)
  Object image;

  /** The order of an interval's axes, such as "XYZ". A Dataset has its own. */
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
  Boolean divide;

  @Parameter(required = false, persist = false)
  String channels;

  @Parameter(required = false, persist = false)
  String project;

  @Parameter(required = false, persist = false)
  Boolean virtual;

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

  /** Notes the inputs as the caller gave them, for the next run. */
  final void settleInputs() {
    for (Field input : ClassUtils.getAnnotatedFields(getClass(), Parameter.class)) {
      settled.put(input, ClassUtils.getValue(input, this));
    }
  }

  @Override
  public final void run() {
    settled.forEach((input, value) -> ClassUtils.setValue(input, this, value));
    settled.clear();
    Caller caller = new Caller(callingThread());
    if (caller.isCallingByLabel()) {
      FijiHooks.refuseStrayCall(kind);
      return;
    }
    Options options = givenOptions();
    boolean wasClicked =
        image == null && options.equals(Options.of(kind)) && IJ.getInstance() != null;
    if (wasClicked) {
      new FilterRunner(kind, caller).runWithDialog();
    } else {
      result = filter(image != null ? image : caller.currentImage(), options.check());
    }
  }

  private Object filter(Object input, Options options) {
    if (input == null) {
      throw new FilterException("There is no image: pass one as the input \"image\".");
    }
    if (!(input instanceof ImagePlus)) {
      ImgLib2Version.checkImage(input);
      return new IntervalFilter(input, axes, options, spacing).run(true, monitor());
    }
    if (axes != null || spacing != null) {
      throw new FilterException(
          "\"axes\" and \"spacing\" are for ImgLib2 images. An ImagePlus has its own.");
    }
    return ImageFilter.run((ImagePlus) input, options, monitor());
  }

  /** The thread that handed this command to SciJava's pool, if one did. */
  private Thread callingThread() {
    ThreadService threads = log == null ? null : log.context().getService(ThreadService.class);
    Thread parent = threads == null ? null : threads.getParent(null);
    return parent == null ? Thread.currentThread() : parent;
  }

  private Options givenOptions() {
    Options options = Options.of(kind);
    for (Key<?> key : kind.keys()) {
      options = withInput(options, key);
    }
    return options;
  }

  @SuppressWarnings("unchecked") // A field is text, or of its key's type.
  private <T> Options withInput(Options options, Key<T> key) {
    Object value =
        ClassUtils.getAnnotatedFields(getClass(), Parameter.class).stream()
            .filter(field -> field.getName().equals(key.name()))
            .findAny()
            .map(field -> ClassUtils.getValue(field, this))
            .orElse(null);
    return value instanceof String
        ? options.withText(key, (String) value)
        : options.with(key, (T) value);
  }

  /** Cancelling the command's Future interrupts its thread, which stops the job. */
  private Monitor monitor() {
    return Monitor.noticing(log == null ? message -> {} : log::info);
  }
}
