package gpufilters.options;

import gpufilters.FilterException;
import gpufilters.graph.Node;
import gpufilters.image.Axis;
import gpufilters.syntax.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * All that makes one filter: its names, its keys, their limits, and the graph that they lead to.
 */
public abstract class FilterKind {
  private final String shortName;
  private final String menuLabel;
  private final String help;
  private final String example;
  private final List<Key<?>> keys;
  private final Map<String, Key<?>> byName = new HashMap<>();
  private final List<Key<Double>> lengths = new ArrayList<>();

  protected FilterKind(String shortName, String title, String help, String example, Key<?>... own) {
    this.shortName = shortName;
    menuLabel = "GPU " + title + "...";
    this.help = help;
    this.example = example;
    List<Key<?>> all = new ArrayList<>(Arrays.asList(own));
    all.addAll(Keys.SHARED);
    keys = Collections.unmodifiableList(all);
    keys.forEach(this::index);
  }

  /** The filter of a volume, before any {@code subtract}. */
  protected abstract Node apply(Step step, Node input);

  /** Refuses what is wrong whatever the image. Lengths are held to the limit for a sigma. */
  protected void check(Options options) {
    if (!options.has(Keys.SCALED)) {
      lengths.forEach(key -> new Sizes(options, null).sigma(key, Axis.X));
    }
  }

  /** Whether the filter reads other planes. */
  protected boolean spansPlanes(Options options) {
    for (Key<Double> key : lengths) {
      if (key.is(Key.Trait.DEPTH) && options.get(key) > 0) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("unchecked") // Only numbers are lengths.
  private void index(Key<?> key) {
    byName.put(key.name(), key);
    if (key.is(Key.Trait.LENGTH)) {
      lengths.add((Key<Double>) key);
    }
  }

  /** Whether integer pixels become 32-bit first. */
  protected boolean worksInFloat() {
    return false;
  }

  /** Whether {@code border=ignore} has a meaning. */
  protected boolean canIgnoreOutside() {
    return false;
  }

  /** The key that a user's word stands for. */
  protected String canonical(String name) {
    return name;
  }

  /** The name in chain steps and on the command line. */
  public final String shortName() {
    return shortName;
  }

  public final String menuLabel() {
    return menuLabel;
  }

  /** One sentence. */
  public final String help() {
    return help;
  }

  /** Typical options, for the command line's help. */
  public final String example() {
    return example;
  }

  /** The filter's own keys, then the shared ones. */
  public final List<Key<?>> keys() {
    return keys;
  }

  /** The key of this name, in any case; otherwise an error that lists them, and then advises. */
  public final Key<?> key(String name, String advice) {
    Key<?> key = byName.get(canonical(name).toLowerCase(Locale.ROOT));
    if (key != null) {
      return key;
    }
    throw new FilterException(
        ("Unknown key " + Words.quote(name) + " for " + shortName)
            + (". The keys are: " + Words.list(keys) + "." + advice));
  }

  @Override
  public final String toString() {
    return shortName;
  }
}
