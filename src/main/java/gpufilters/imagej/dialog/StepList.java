package gpufilters.imagej.dialog;

import gpufilters.FilterException;
import gpufilters.filters.Chain;
import gpufilters.filters.Filters;
import gpufilters.options.FilterKind;
import gpufilters.options.Options;
import ij.ImagePlus;
import ij.gui.MultiLineLabel;
import java.awt.Button;
import java.awt.CardLayout;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.Label;
import java.awt.Panel;
import java.awt.TextArea;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A chain's steps: a list beside the fields of the selected one, or the same as text. */
final class StepList {
  private static final int ROWS = 7;
  private static final int COLUMNS = 44;
  private static final int LONGEST_ENTRY = 80;

  /** A chain within the chain is written as text. */
  private static final List<FilterKind> ADDABLE =
      Filters.all().stream().filter(kind -> kind != Filters.CHAIN).collect(Collectors.toList());

  private final Controls controls;
  private final ImagePlus image;
  private final Form chain;
  private final List<Card> cards = new ArrayList<>();
  private final java.awt.List list;
  private final TextArea text;
  private final Checkbox asText;
  private final Button remove;
  private final Button up;
  private final Button down;
  private final Choice add;
  private final CardLayout oneAtATime = new CardLayout();
  private final Panel deck = new Panel(oneAtATime);
  private final Panel views = new Panel(new CardLayout());

  StepList(Controls controls, ImagePlus image, Form chain) {
    this.controls = controls;
    this.image = image;
    this.chain = chain;
    list = controls.list(ROWS);
    text = controls.area(ROWS, COLUMNS);
    views.add(list);
    views.add(text);
    asText = controls.checkbox("Edit as text", this::changeView);
    List<String> titles = ADDABLE.stream().map(FieldPlan::title).collect(Collectors.toList());
    add = controls.menu("Add a step...", titles, index -> add(ADDABLE.get(index)));
    remove = controls.button("Remove", this::remove);
    up = controls.button("Up", () -> move(-1));
    down = controls.button("Down", () -> move(1));
  }

  /** The editor, with the fields of the whole chain below the list. */
  Panel panelWith(Component wholeChain) {
    Panel buttons = Panels.row(add, remove, up, down);
    Panel files =
        Panels.row(
            controls.button("Open Chain...", this::open),
            controls.button("Save Chain...", this::save),
            asText);
    return Panels.columns(
        Panels.column(controls.heading("Steps"), views, buttons, files, wholeChain), deck);
  }

  List<Options> read() {
    List<Options> steps = steps(asText.getState());
    if (steps.isEmpty()) {
      throw new FilterException(
          asText.getState()
              ? "The chain has no steps. Type one to a line, such as: median radius=2"
              : "The chain has no steps. Choose a filter under \"Add a step...\".");
    }
    return Chain.checked(steps);
  }

  void load(List<Options> steps) {
    text.setText(ChainFile.lines(steps));
    list.removeAll();
    deck.removeAll();
    cards.clear();
    steps.forEach(this::append);
    select(0);
  }

  /** Brings all up to date. The options are those of the whole chain. */
  void arrange(Options whole) {
    int selected = list.getSelectedIndex();
    for (int i = 0; i < cards.size(); i++) {
      Card card = cards.get(i);
      card.form.arrangeIn(whole);
      card.heading.setText("Step " + (i + 1) + ": " + card.title);
      String entry = (i + 1) + ". " + card.title + "   " + card.summary();
      if (!entry.equals(list.getItem(i))) {
        list.replaceItem(entry, i);
      }
    }
    select(selected);
    boolean asList = !asText.getState();
    deck.setVisible(asList);
    add.setEnabled(asList);
    remove.setEnabled(asList && !cards.isEmpty());
    up.setEnabled(asList && list.getSelectedIndex() > 0);
    down.setEnabled(asList && list.getSelectedIndex() < cards.size() - 1);
    asText.setEnabled(canChangeView());
  }

  private List<Options> steps(boolean fromText) {
    if (fromText) {
      return Chain.read(text.getText());
    }
    return IntStream.range(0, cards.size())
        .mapToObj(index -> Chain.inStep(index, cards.get(index).form::read))
        .collect(Collectors.toList());
  }

  /** The other view could not show what cannot be read, and so would lose it. */
  private boolean canChangeView() {
    try {
      steps(asText.getState());
      return true;
    } catch (FilterException e) {
      return false;
    }
  }

  private void changeView() {
    load(steps(!asText.getState()));
    ((CardLayout) views.getLayout()).next(views);
  }

  private void add(FilterKind kind) {
    append(FieldPlan.withFirstValues(Options.of(kind)));
    select(cards.size() - 1);
  }

  private void append(Options step) {
    Card card = new Card(controls, new FieldPlan(step, image, true));
    cards.add(card);
    list.add("");
    // AWT gives each panel a name of its own.
    deck.add(card.panel, card.panel.getName());
  }

  private void remove() {
    int index = list.getSelectedIndex();
    deck.remove(cards.remove(index).panel);
    list.remove(index);
    select(index);
  }

  private void move(int by) {
    int index = list.getSelectedIndex();
    Collections.swap(cards, index, index + by);
    select(index + by);
  }

  /** Selects the nearest step that exists. */
  private void select(int wanted) {
    if (!cards.isEmpty()) {
      int index = Math.max(0, Math.min(wanted, cards.size() - 1));
      if (list.getSelectedIndex() != index) {
        list.select(index);
        list.makeVisible(index);
      }
      oneAtATime.show(deck, cards.get(index).panel.getName());
    }
  }

  private void open() {
    TextFiles.choose("Open Chain").map(ChainFile::read).ifPresent(chain::load);
  }

  private void save() {
    TextFiles.save("Save Chain", "chain.txt", ChainFile.text(chain.read().check()));
  }

  /** One step's fields, which keep what was typed while another step is selected. */
  private static final class Card {
    final Form form;
    final String title;
    final Label heading;
    final Panel panel;

    Card(Controls controls, FieldPlan plan) {
      FilterKind kind = plan.initial().kind();
      form = new Form(controls, plan);
      title = FieldPlan.title(kind);
      heading = controls.heading("");
      panel =
          Panels.column(
              heading,
              new MultiLineLabel(Lines.wrap(kind.help(), COLUMNS)),
              form.panel(),
              controls.helpButton("Help on This Step", () -> HelpPage.of(plan)));
    }

    String summary() {
      try {
        return Lines.shorten(form.read().toText(), LONGEST_ENTRY);
      } catch (FilterException e) {
        return "(needs correcting)";
      }
    }
  }
}
