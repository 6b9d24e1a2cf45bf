package gpufilters.imagej.dialog;

import gpufilters.FilterException;
import gpufilters.device.DeviceReport;
import gpufilters.filters.Background;
import gpufilters.filters.Chain;
import gpufilters.filters.Convolve;
import gpufilters.image.Axis;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.measure.Calibration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which keys of a filter get a field for an image, where each stands, and what it says. */
final class FieldPlan {
  /** Stands for no value in a list whose key has no default. */
  private static final String NONE = "none";

  private static final String OF_EACH_STEP = "each step's own";
  private static final String FIRST_STEPS = "median radius=1; gaussian sigma=10 subtract";

  /** The mask editor stands for the first three, and the last changes nothing. */
  private static final List<Key<?>> WITHOUT_FIELD =
      Arrays.asList(Convolve.MASK, Convolve.MASK_FILE, Convolve.MASK_IMAGE, Keys.STACK);

  /** The filters' own keys that most users never need. */
  private static final List<Key<?>> RARE =
      Arrays.asList(Keys.SIGMA_Y, Keys.RADIUS_Y, Convolve.FLIP);

  private final Options initial;
  private final ImagePlus image;
  private final boolean isStep;

  FieldPlan(Options initial, ImagePlus image, boolean isStep) {
    this.initial = initial;
    this.image = image;
    this.isStep = isStep;
  }

  /** The options with a value for all that a dialog must show. */
  static Options withFirstValues(Options given) {
    Options options = given;
    for (Key<?> key : given.kind().keys()) {
      if (isNeeded(key) && !given.has(key)) {
        options = options.withText(key, key == Chain.STEPS ? FIRST_STEPS : key.defaultText());
      }
    }
    boolean lacksMask = given.takes(Convolve.MASK) && WITHOUT_FIELD.stream().noneMatch(given::has);
    return lacksMask
        ? options.withText(Convolve.MASK, MaskPreset.SHARPEN.text).with(Convolve.NORMALIZE, true)
        : options;
  }

  /** Whether the key is written out even at its default, as the size of a filter is. */
  static boolean isNeeded(Key<?> key) {
    boolean isOwnNumber = key.kind() == Key.Kind.NUMBER && !Keys.SHARED.contains(key);
    return key == Chain.STEPS
        || (isOwnNumber && key.byDefault() != null && !key.is(Key.Trait.DEPTH));
  }

  static String title(FilterKind kind) {
    return kind.menuLabel().replaceAll("^GPU |\\.\\.\\.$", "");
  }

  Options initial() {
    return initial;
  }

  ImagePlus image() {
    return image;
  }

  boolean isStep() {
    return isStep;
  }

  /** A chain within a chain has a field for its steps instead. */
  boolean hasStepList() {
    return initial.takes(Chain.STEPS) && !isStep;
  }

  /** The keys with a field. A step shows all that it has, since it may come from a file. */
  List<Key<?>> keys() {
    return initial.kind().keys().stream()
        .filter(key -> !WITHOUT_FIELD.contains(key) && !(key == Chain.STEPS && hasStepList()))
        .filter(key -> isStep ? suitsStep(key) : suitsImage(key))
        .collect(Collectors.toList());
  }

  /** Whether the field stands under "More options", which a step does not have. */
  boolean isRare(Key<?> key) {
    if (isStep || key == Keys.SCALED) {
      return false;
    }
    if (key == Keys.SUBTRACT) {
      return !canBeBackground();
    }
    if (key == Keys.ALONG) {
      return lengths().noneMatch(length -> length.is(Key.Trait.DEPTH)) && !hasStepList();
    }
    return RARE.contains(key) || Keys.SHARED.contains(key);
  }

  /** Empty for a field that is not a drop-down list. */
  List<String> choices(Key<?> key) {
    List<String> choices = key == Keys.DEVICE ? DeviceReport.choices() : offered(key);
    String usual = usual(key, Options.of(initial.kind()));
    if (!choices.isEmpty() && !choices.contains(usual)) {
      choices.add(0, usual);
    }
    return choices;
  }

  /** The key's own choices, without the borders that the filter refuses. */
  List<String> offered(Key<?> key) {
    List<String> choices = new ArrayList<>(key.choices());
    if (key == Keys.BORDER && !initial.takes(Chain.STEPS)) {
      choices.removeIf(this::refusesBorder);
    }
    return choices;
  }

  private boolean refusesBorder(String border) {
    try {
      Options.parse(initial.kind(), initial.kind().example()).withText(Keys.BORDER, border).check();
      return false;
    } catch (FilterException e) {
      return true;
    }
  }

  /** The value in force if the key is left out of these options. */
  String usual(Key<?> key, Options others) {
    if (key == Keys.DEVICE) {
      return DeviceReport.usualChoice();
    }
    if (key == Keys.ALONG) {
      return Keys.ALONG.write(depth(others.without(key)));
    }
    if (key == Keys.BORDER) {
      return others.takes(Chain.STEPS) ? OF_EACH_STEP : Keys.BORDER.write(others.usualBorder());
    }
    return key.kind() == Key.Kind.CHOICE && key.byDefault() == null ? NONE : key.defaultText();
  }

  /** The options are those of the whole dialog, also for a step. */
  String label(Key<?> key, Options whole) {
    if (hasStepList() && Keys.PER_STEP.contains(key)) {
      return key.label() + " (whole chain)";
    }
    return isTime(key, whole) ? key.label().replaceAll(" z$", " in time") : key.label();
  }

  /** A size that is not given stays in pixels, whatever {@code scaled} says. */
  String unit(Key<?> key, Options whole, boolean isGiven) {
    boolean keepsDefault = !isGiven && isNeeded(key);
    String unit = unit(key, whole.has(Keys.SCALED) && !keepsDefault, isTime(key, whole));
    return key.byDefault() == null ? unit + " (optional)" : unit;
  }

  private String unit(Key<?> key, boolean isScaled, boolean isTime) {
    if (isScaled) {
      Calibration scale = image.getCalibration();
      return isTime ? scale.getTimeUnit() : scale.getUnit();
    }
    return isTime ? "frames" : key.is(Key.Trait.DEPTH) ? "slices" : "pixels";
  }

  private boolean isTime(Key<?> key, Options whole) {
    return key.is(Key.Trait.LENGTH) && key.is(Key.Trait.DEPTH) && depth(whole) == Axis.T;
  }

  private Axis depth(Options whole) {
    boolean isTimeLapse = image.getNSlices() == 1 && image.getNFrames() > 1;
    return whole.has(Keys.ALONG) ? whole.get(Keys.ALONG) : isTimeLapse ? Axis.T : Axis.Z;
  }

  /**
   * Whether the result may serve as a background. A filter that asks about one removes it itself.
   */
  private boolean canBeBackground() {
    return Stream.of(Keys.RADIUS, Keys.SIGMA, Convolve.MASK, Chain.STEPS).anyMatch(initial::takes)
        && !initial.worksInFloat()
        && !initial.takes(Background.LIGHT);
  }

  private Stream<Key<?>> lengths() {
    return initial.kind().keys().stream().filter(key -> key.is(Key.Trait.LENGTH));
  }

  private boolean suitsStep(Key<?> key) {
    return Keys.suitsStep(key) && (suitsImage(key) || initial.has(key));
  }

  private boolean suitsImage(Key<?> key) {
    if (key == Keys.BORDER || key == Keys.BORDER_VALUE) {
      // A step may have to overrule the border of its chain.
      return offered(Keys.BORDER).size() > 1 || (isStep && key == Keys.BORDER);
    }
    if (key == Keys.SCALED) {
      return image.getCalibration().scaled() && (lengths().count() > 0 || hasStepList());
    }
    if (key == Keys.ALONG) {
      return image.getNSlices() > 1 && image.getNFrames() > 1;
    }
    if (key == Background.SEPARATE) {
      return image.getBitDepth() == 24;
    }
    if (key == Keys.CHANNELS) {
      return image.getNChannels() > 1 || image.getBitDepth() == 24;
    }
    if (Arrays.asList(Keys.SLICE, Keys.SAVE_TO, Keys.VIRTUAL).contains(key)) {
      return image.getStackSize() > 1;
    }
    return !key.is(Key.Trait.DEPTH) || image.getStackSize() > image.getNChannels();
  }
}
