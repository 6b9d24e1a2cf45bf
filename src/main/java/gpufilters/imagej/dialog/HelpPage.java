package gpufilters.imagej.dialog;

import gpufilters.filters.Chain;
import gpufilters.filters.Convolve;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Explains the fields that a dialog or a step has for its image, under the names they have there.
 */
final class HelpPage {
  private final FieldPlan plan;
  private final Options none;
  private final StringBuilder html = new StringBuilder("<html>");

  private HelpPage(FieldPlan plan) {
    this.plan = plan;
    none = Options.of(plan.initial().kind());
  }

  static String of(FieldPlan plan) {
    return new HelpPage(plan).write();
  }

  private String write() {
    html.append("<h2>" + escape(FieldPlan.title(none.kind())) + "</h2>");
    html.append(escape(none.kind().help()));
    html.append(plan.isStep() ? "" : " The result is a new image, unless In place is ticked.");
    startTable("Field");
    if (plan.hasStepList()) {
      addStepList();
    }
    if (none.takes(Convolve.MASK)) {
      addMaskEditor();
    }
    keys(false).forEach(this::add);
    if (!plan.isStep()) {
      add("Preview", "Shows the result on the image while you type. No pixel is changed.", "");
      html.append("</table>");
      startTable("More options");
      keys(true).forEach(this::add);
    }
    return html.append("</table>").toString();
  }

  private List<Key<?>> keys(boolean rare) {
    return plan.keys().stream()
        .filter(key -> plan.isRare(key) == rare)
        .collect(Collectors.toList());
  }

  private void addStepList() {
    add(
        "Steps",
        "The filters run from top to bottom. Click one to see its fields beside the list."
            + " Add a step puts a filter at the end, Up and Down move the selected one, and Remove"
            + " takes it out.",
        Chain.STEPS.name());
    add(
        "Open Chain, Save Chain",
        "Keep the steps, and the options that change their pixels, in a text file.",
        "");
    add("Edit as text", escape(Chain.STEPS.explanation()), "");
  }

  private void addMaskEditor() {
    add(
        "Mask",
        "A table of weights, one row to a line. It is laid over each pixel in turn; the pixels"
            + " under it are multiplied by their weights and added up. Type it, pick a preset, open"
            + " a text file, or choose an open image in the list.",
        Convolve.MASK + "<br>" + Convolve.MASK_IMAGE);
  }

  private void add(Key<?> key) {
    StringBuilder meaning = new StringBuilder(escape(key.explanation()));
    if (plan.hasStepList() && Keys.PER_STEP.contains(key)) {
      meaning.append(
          key.kind() == Key.Kind.SWITCH
              ? " Here, the filtered image is the result of the last step."
              : " It serves the steps that have none of their own.");
    }
    for (String choice : plan.offered(key)) {
      if (!key.meaning(choice).isEmpty()) {
        meaning.append("<br><i>" + escape(choice) + "</i> " + escape(key.meaning(choice)));
      }
    }
    add(plan.label(key, none), meaning.toString(), key.name());
  }

  private void add(String label, String meaning, String macroKey) {
    html.append("<tr valign=top><td width=170><b>" + escape(label) + "</b><td>" + meaning);
    html.append("<td width=100><tt>" + macroKey + "</tt>");
  }

  private void startTable(String heading) {
    html.append("<p><table width=100%><tr bgcolor=#dddddd>");
    html.append("<td>" + heading + "<td>What it does<td>In a macro");
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
