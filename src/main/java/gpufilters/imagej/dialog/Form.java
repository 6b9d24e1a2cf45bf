package gpufilters.imagej.dialog;

import gpufilters.FilterException;
import gpufilters.device.DeviceReport;
import gpufilters.filters.Chain;
import gpufilters.filters.Convolve;
import gpufilters.filters.Filters;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.syntax.MaskText;
import ij.ImagePlus;
import ij.gui.GenericDialog;
import java.awt.Checkbox;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The fields of a filter's dialog, made from its keys. A hidden field has no effect. */
final class Form {
  private static final String FIRST_STEPS = "median radius=1; gaussian sigma=10 subtract";

  /** The mask editor stands for the first three, and the last changes nothing. */
  private static final List<Key<?>> WITHOUT_FIELD =
      Arrays.asList(Convolve.MASK, Convolve.MASK_FILE, Convolve.MASK_IMAGE, Keys.STACK);

  /** The filters' own keys that most users never need. */
  private static final List<Key<?>> RARE =
      Arrays.asList(Keys.SIGMA_Y, Keys.RADIUS_Y, Convolve.FLIP);

  private final GenericDialog dialog;
  private final ImagePlus image;
  private final Options initial;
  private final List<Field> fields = new ArrayList<>();
  private final MaskEditor mask;
  private final Checkbox more;

  Form(GenericDialog dialog, ImagePlus image, Options initial) {
    this.dialog = dialog;
    this.image = image;
    this.initial = initial;
    mask = initial.kind() == Filters.CONVOLVE ? addMaskEditor() : null;
    Key<?>[] rare = shown().filter(this::isRare).toArray(Key<?>[]::new);
    shown().filter(key -> !isRare(key)).forEach(this::add);
    dialog.addCheckbox("More options", Arrays.stream(rare).anyMatch(initial::has));
    more = (Checkbox) dialog.getCheckboxes().lastElement();
    Arrays.stream(rare).forEach(this::add);
    arrange();
  }

  /** Shows the fields and units that the checkboxes call for. Returns whether any changed. */
  boolean arrange() {
    boolean scaled =
        fields.stream()
            .anyMatch(field -> field.key().equals(Keys.SCALED) && !field.text().isEmpty());
    boolean changed = false;
    for (Field field : fields) {
      changed |= field.setVisible(more.getState() || !isRare(field.key()));
      changed |= field.setUnit(scaled ? image.getCalibration().getUnit() : "pixels");
    }
    return changed;
  }

  /** The checked options. A key that is not needed is left out at its fixed default. */
  Options read() {
    Options options = Options.of(initial.kind());
    for (Field field : fields) {
      Key<?> key = field.key();
      String text = field.isVisible() ? field.text() : "";
      if (text.isEmpty() && isNeeded(key)) {
        throw new FilterException(key.label() + " is empty.");
      }
      boolean isDefault = text.equals(key.defaultText()) && !isNeeded(key) && !hasOpenDefault(key);
      if (!text.isEmpty() && !isDefault) {
        options = options.withText(key, text);
      }
    }
    return (mask == null ? options : mask.addTo(options)).check();
  }

  private MaskEditor addMaskEditor() {
    String text =
        initial.has(Convolve.MASK)
            ? MaskText.lines(initial.get(Convolve.MASK))
            : MaskPreset.SHARPEN.text;
    // Every preset keeps the image's brightness only when normalised.
    return new MaskEditor(
        dialog,
        text,
        () ->
            fields.stream()
                .filter(field -> field.key().equals(Convolve.NORMALIZE))
                .forEach(Field::tick));
  }

  private void add(Key<?> key) {
    List<String> choices =
        new ArrayList<>(key.equals(Keys.DEVICE) ? DeviceReport.choices() : key.choices());
    String value = key.defaultText();
    if (hasOpenDefault(key) || key.equals(Keys.PROJECT)) {
      value = key.equals(Keys.PROJECT) ? Field.NONE : Field.DEFAULT;
      choices.add(0, value);
    }
    if (initial.has(key)) {
      value = initial.text(key);
    } else if (key.equals(Chain.STEPS)) {
      value = FIRST_STEPS;
    } else if (key.equals(Convolve.NORMALIZE)) {
      value = String.valueOf(!initial.has(Convolve.MASK));
    }
    fields.add(
        new Field(
            dialog, key, key.equals(Chain.STEPS) ? value.replace("; ", ";\n") : value, choices));
  }

  private Stream<Key<?>> shown() {
    return initial.kind().keys().stream()
        .filter(key -> !WITHOUT_FIELD.contains(key) && suitsImage(key));
  }

  private boolean suitsImage(Key<?> key) {
    if (key.equals(Keys.SCALED)) {
      return image.getCalibration().scaled() && initial.kind() != Filters.CONVOLVE;
    }
    if (key.equals(Keys.ALONG)) {
      return image.getNSlices() > 1 && image.getNFrames() > 1;
    }
    if (key.equals(Keys.CHANNELS)) {
      return image.getNChannels() > 1 || image.getBitDepth() == 24;
    }
    if (Arrays.asList(Keys.SLICE, Keys.SAVE_TO, Keys.VIRTUAL).contains(key)) {
      return image.getStackSize() > 1;
    }
    return !key.is(Key.Trait.DEPTH) || image.getStackSize() > image.getNChannels();
  }

  private boolean isRare(Key<?> key) {
    return RARE.contains(key) || (Keys.SHARED.contains(key) && !key.equals(Keys.SCALED));
  }

  private boolean isNeeded(Key<?> key) {
    boolean isTyped = key.kind() == Key.Kind.NUMBER || key.equals(Chain.STEPS);
    return isTyped && !isRare(key) && !key.is(Key.Trait.DEPTH);
  }

  /** Whether the default depends on the shape, the image or the saved options. */
  private static boolean hasOpenDefault(Key<?> key) {
    return Arrays.asList(Keys.BORDER, Keys.ALONG, Keys.DEVICE).contains(key);
  }
}
