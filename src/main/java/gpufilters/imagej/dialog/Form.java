package gpufilters.imagej.dialog;

import gpufilters.Border;
import gpufilters.FilterException;
import gpufilters.filters.Chain;
import gpufilters.filters.Convolve;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import java.awt.Checkbox;
import java.awt.Panel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The fields of a filter or of a chain's step, made from its keys. A hidden one has no effect. */
final class Form {
  private final FieldPlan plan;
  private final Options none;
  private final List<Field> fields = new ArrayList<>();
  private final Checkbox more;
  private final Panel rare = Panels.grid();
  private final Panel panel;

  /** Null for a filter without a mask. */
  private final MaskEditor mask;

  /** Null for anything but a whole chain. */
  private final StepList steps;

  Form(Controls controls, FieldPlan plan) {
    this.plan = plan;
    none = Options.of(plan.initial().kind());
    Panel usual = Panels.grid();
    mask =
        none.takes(Convolve.MASK)
            ? new MaskEditor(controls, plan.initial(), this::normalize)
            : null;
    if (mask != null) {
      Panels.addRow(usual, mask.panel());
    }
    if (plan.hasStepList()) {
      Panels.addRow(rare, controls.heading("The whole chain"));
    }
    for (Key<?> key : plan.keys()) {
      Field field = new Field(controls, key, plan.choices(key), FieldPlan.isNeeded(key));
      field.follow(plan.usual(key, none));
      field.addTo(plan.isRare(key) ? rare : usual);
      fields.add(field);
    }
    more = controls.checkbox("More options");
    more.setVisible(!plan.isStep());
    rare.setVisible(false);
    Panels.addRow(usual, more);
    steps = plan.hasStepList() ? new StepList(controls, plan.image(), this) : null;
    panel = Panels.columns(steps == null ? usual : steps.panelWith(usual), rare);
    fill(plan.initial(), fields);
  }

  Panel panel() {
    return panel;
  }

  FieldPlan plan() {
    return plan;
  }

  /** The options as they stand, not yet checked together. */
  Options read() {
    Options options = steps == null ? none : none.with(Chain.STEPS, steps.read());
    for (Field field : fields) {
      options = field.addTo(options);
    }
    return mask == null ? options : mask.addTo(options);
  }

  /** Takes a saved chain. Refuses one with a key that this dialog could not show. */
  void load(Options chain) {
    for (Key<?> key : Keys.SHARED) {
      boolean isLost = chain.has(key) && key != Keys.STACK && !field(key).isPresent();
      if (isLost && !chain.text(key).equals(plan.usual(key, none))) {
        throw new FilterException(
            ("The chain uses " + key + " (" + key.label() + "), which does not apply to this")
                + " image. Take that out of the file, or correct Image > Properties.");
      }
    }
    List<Field> changed = new ArrayList<>(fields);
    changed.removeIf(field -> !ChainFile.holds(field.key()) && !chain.has(field.key()));
    fill(chain, changed);
  }

  private void fill(Options options, List<Field> changed) {
    for (Field field : changed) {
      field.load(options);
      if (plan.isRare(field.key()) && options.has(field.key())) {
        more.setState(true);
      }
    }
    if (steps != null) {
      steps.load(options.get(Chain.STEPS));
    }
  }

  /** Brings the visible fields, their words and the values in force up to date. */
  void arrange() {
    rare.setVisible(more.getState());
    fields.stream()
        .filter(field -> plan.isRare(field.key()) && field.key() != Keys.BORDER_VALUE)
        .forEach(field -> field.setVisible(more.getState()));
    showBorder(none);
    Options whole = readable();
    showWords(whole);
    if (steps != null) {
      steps.arrange(whole);
    }
  }

  /** The same for a step of this chain. */
  void arrangeIn(Options chain) {
    showBorder(chain);
    showWords(chain);
  }

  private void showBorder(Options chain) {
    Options own = readable();
    String usual = chain.has(Keys.BORDER) ? chain.text(Keys.BORDER) : plan.usual(Keys.BORDER, own);
    field(Keys.BORDER).ifPresent(field -> field.follow(usual));
    Options inForce = Chain.within(chain, own.without(Keys.BORDER_VALUE));
    field(Keys.BORDER_VALUE)
        .ifPresent(
            field -> {
              field.follow(inForce.text(Keys.BORDER_VALUE));
              field.setVisible(inForce.get(Keys.BORDER) == Border.CONSTANT);
            });
  }

  private void showWords(Options whole) {
    for (Field field : fields) {
      Key<?> key = field.key();
      field.setWords(plan.label(key, whole), plan.unit(key, whole, field.isGiven()));
    }
  }

  /** The fields that have a valid value. */
  private Options readable() {
    Options options = none;
    for (Field field : fields) {
      try {
        options = field.addTo(options);
      } catch (FilterException e) {
        // The dialog's last line names it.
      }
    }
    return options;
  }

  private Optional<Field> field(Key<?> key) {
    return fields.stream().filter(field -> field.key() == key).findFirst();
  }

  /** Every preset keeps the image's brightness only when normalised. */
  private void normalize() {
    field(Convolve.NORMALIZE).ifPresent(Field::tick);
  }
}
