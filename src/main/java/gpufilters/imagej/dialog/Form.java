package gpufilters.imagej.dialog;

import gpufilters.FilterException;
import gpufilters.device.DeviceReport;
import gpufilters.options.FilterKind;
import gpufilters.options.Keys;
import gpufilters.options.MaskParser;
import gpufilters.options.MaskText;
import gpufilters.options.Options;
import gpufilters.options.Parameter;
import ij.ImagePlus;
import ij.gui.GenericDialog;
import java.awt.Checkbox;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The fields of a filter's dialog, made from its parameters. A hidden field has no effect. */
final class Form {
  private static final String FIRST_STEPS = "median radius=1; gaussian sigma=10 subtract";

  /** The mask editor stands for the first three, and the last changes nothing. */
  private static final List<Parameter> WITHOUT_FIELD =
      Arrays.asList(Keys.MASK, Keys.MASK_FILE, Keys.MASK_IMAGE, Keys.STACK);

  /** The filters' own keys that most users never need. */
  private static final List<Parameter> RARE = Arrays.asList(Keys.SIGMA_Y, Keys.RADIUS_Y, Keys.FLIP);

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
    mask = initial.kind() == FilterKind.CONVOLVE ? addMaskEditor() : null;
    Parameter[] rare = shown().filter(this::isRare).toArray(Parameter[]::new);
    shown().filter(parameter -> !isRare(parameter)).forEach(this::add);
    dialog.addCheckbox("More options", Arrays.stream(rare).anyMatch(initial::has));
    more = (Checkbox) dialog.getCheckboxes().lastElement();
    Arrays.stream(rare).forEach(this::add);
    arrange();
  }

  /** Shows the fields and units that the checkboxes call for. Returns whether any changed. */
  boolean arrange() {
    boolean scaled =
        fields.stream()
            .anyMatch(field -> field.parameter().equals(Keys.SCALED) && !field.text().isEmpty());
    boolean changed = false;
    for (Field field : fields) {
      changed |= field.setVisible(more.getState() || !isRare(field.parameter()));
      changed |= field.setUnit(scaled ? image.getCalibration().getUnit() : "pixels");
    }
    return changed;
  }

  /** The checked options. A key that is not needed is left out at its fixed default. */
  Options read() {
    Options options = Options.of(initial.kind());
    for (Field field : fields) {
      Parameter parameter = field.parameter();
      String text = field.isVisible() ? field.text() : "";
      if (text.isEmpty() && isNeeded(parameter)) {
        throw new FilterException(parameter.label() + " is empty.");
      }
      boolean isDefault =
          text.equals(parameter.defaultText())
              && !isNeeded(parameter)
              && !hasOpenDefault(parameter);
      if (!text.isEmpty() && !isDefault) {
        options = options.with(parameter.key(), text);
      }
    }
    return (mask == null ? options : mask.addTo(options)).check();
  }

  private MaskEditor addMaskEditor() {
    String text =
        initial.has(Keys.MASK)
            ? MaskText.lines(MaskParser.parse(initial.text(Keys.MASK.key())))
            : MaskPreset.SHARPEN.text;
    // Every preset keeps the image's brightness only when normalised.
    return new MaskEditor(
        dialog,
        text,
        () ->
            fields.stream()
                .filter(field -> field.parameter().equals(Keys.NORMALIZE))
                .forEach(Field::tick));
  }

  private void add(Parameter parameter) {
    List<String> choices =
        new ArrayList<>(
            parameter.equals(Keys.DEVICE) ? DeviceReport.choices() : parameter.choices());
    String value = parameter.defaultText();
    if (hasOpenDefault(parameter)) {
      value = Field.DEFAULT;
      choices.add(0, value);
    }
    if (initial.has(parameter)) {
      value = initial.text(parameter.key());
    } else if (parameter.equals(Keys.STEPS)) {
      value = FIRST_STEPS;
    } else if (parameter.equals(Keys.NORMALIZE)) {
      value = String.valueOf(!initial.has(Keys.MASK));
    }
    fields.add(
        new Field(
            dialog,
            parameter,
            parameter.equals(Keys.STEPS) ? value.replace("; ", ";\n") : value,
            choices));
  }

  private Stream<Parameter> shown() {
    return initial.kind().parameters().stream()
        .filter(parameter -> !WITHOUT_FIELD.contains(parameter) && suitsImage(parameter));
  }

  private boolean suitsImage(Parameter parameter) {
    if (parameter.equals(Keys.SCALED)) {
      return image.getCalibration().scaled() && initial.kind() != FilterKind.CONVOLVE;
    }
    if (parameter.equals(Keys.ALONG)) {
      return image.getNSlices() > 1 && image.getNFrames() > 1;
    }
    if (parameter.equals(Keys.SLICE) || parameter.equals(Keys.SAVE_TO)) {
      return image.getStackSize() > 1;
    }
    return !parameter.is3D() || image.getStackSize() > image.getNChannels();
  }

  private boolean isRare(Parameter parameter) {
    return RARE.contains(parameter)
        || (Keys.SHARED.contains(parameter) && !parameter.equals(Keys.SCALED));
  }

  private boolean isNeeded(Parameter parameter) {
    boolean isTyped = parameter.kind() == Parameter.Kind.NUMBER || parameter.equals(Keys.STEPS);
    return isTyped && !isRare(parameter) && !parameter.is3D();
  }

  /** Whether the default depends on the shape, the image or the saved options. */
  private static boolean hasOpenDefault(Parameter parameter) {
    return Arrays.asList(Keys.BORDER, Keys.ALONG, Keys.DEVICE).contains(parameter);
  }
}
