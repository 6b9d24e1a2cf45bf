package gpufilters.cli.tiff;

import com.fasterxml.jackson.databind.JsonNode;
import gpufilters.FilterException;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Json;
import gpufilters.cli.image.Remarks;
import gpufilters.image.Axis;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The note that Python's tifffile puts on the first page of each array that it writes.
 *
 * @param outer the axes that the pages run through
 * @param inner those of a page
 */
record ShapeNote(List<Dimension> outer, List<Dimension> inner) {
  /** Before 2015, it was a Python tuple. */
  private static final Pattern TUPLE = Pattern.compile("shape=\\(([\\d, ]+?),?\\)");

  static boolean isOne(String description) {
    return (description.stripLeading().startsWith("{") && description.contains("\"shape\""))
        || TUPLE.matcher(description).matches();
  }

  /** None if the note is another program's, or was left over from pages of another size. */
  private static Optional<ShapeNote> parse(String text, PageLayout layout) {
    JsonNode note;
    try {
      note = Json.parse(TUPLE.matcher(text).replaceFirst("{\"shape\": [$1]}"), "The description");
    } catch (FilterException notJson) {
      return Optional.empty();
    }
    JsonNode lengths = note.path("shape");
    String letters = note.path("axes").asText("").toUpperCase(Locale.ROOT);
    List<Dimension> shape = new ArrayList<>();
    for (int i = 0; lengths.isArray() && i < lengths.size(); i++) {
      char letter = letters.length() == lengths.size() ? letters.charAt(i) : 'I';
      int length = FileLimits.side(lengths.get(i).asLong(), "the length of an axis");
      shape.add(new Dimension(letter == 'I' ? Dimension.UNKNOWN : letter, length));
    }
    List<Dimension> inner = new ArrayList<>(layout.dimensions());
    for (int i = inner.size() - 1; i >= 0; i--) {
      if (inner.get(i).length() > 1) {
        Dimension last;
        do {
          last = shape.isEmpty() ? null : shape.remove(shape.size() - 1);
        } while (last != null && last.length() == 1);
        if (last == null || last.length() != inner.get(i).length()) {
          return Optional.empty();
        }
        inner.set(i, last.letter() == Dimension.UNKNOWN ? inner.get(i) : last);
      }
    }
    return Optional.of(new ShapeNote(shape, inner));
  }

  /** Arrays that were appended to each other are one image if they have the same inner axes. */
  static Optional<List<Series>> read(TiffFile file) throws IOException {
    List<Integer> directories = file.mainDirectories();
    List<List<Array>> runs = new ArrayList<>();
    int at = 0;
    while (at < directories.size()) {
      Page first = file.page(directories.get(at));
      Optional<ShapeNote> note = parse(file.note(directories.get(at)), first.layout());
      if (note.isEmpty()) {
        return Optional.empty();
      }
      double planes = Dimension.product(note.get().outer);
      int end = at + 1;
      while (end < directories.size()
          && (end - at < planes || file.note(directories.get(end)).isEmpty())) {
        end++;
      }
      List<Page> pages = directories.subList(at, end).stream().map(file::page).toList();
      if (pages.size() == 1 && planes > 1 && first.isBare()) {
        pages = first.extendedTo((int) planes);
      }
      if (planes == 1 && pages.stream().anyMatch(page -> !page.layout().goesWith(first.layout()))) {
        return Optional.empty();
      }
      add(runs, new Array(note.get(), pages));
      at = end;
    }
    return Optional.of(runs.stream().map(run -> joined(file, run)).toList());
  }

  private record Array(ShapeNote note, List<Page> pages) {
    /** The axis along which more of the same is appended. None if that is a new one. */
    Optional<Dimension> growing() {
      return note.outer.stream()
          .filter(axis -> axis.length() > 1 || axis.letter() == 'T')
          .findFirst()
          .filter(axis -> "TZQ".indexOf(axis.letter()) >= 0);
    }

    List<Dimension> fixed() {
      int first = growing().map(axis -> note.outer.indexOf(axis) + 1).orElse(0);
      return Dimension.squeezed(note.outer.subList(first, note.outer.size()));
    }

    boolean continues(Array other) {
      boolean sameAxis =
          growing().isEmpty()
              || other.growing().isEmpty()
              || growing().get().letter() == other.growing().get().letter();
      return sameAxis
          && fixed().equals(other.fixed())
          && note.inner.equals(other.note.inner)
          && pages.get(0).layout().goesWith(other.pages.get(0).layout());
    }
  }

  private static void add(List<List<Array>> runs, Array array) {
    // A file that was appended to page by page describes only the first.
    if (Dimension.product(array.note().outer) > 1) {
      Series.checkPlanes(Dimension.product(array.note().outer), array.pages().size());
    }
    if (runs.isEmpty() || !array.continues(runs.get(runs.size() - 1).get(0))) {
      runs.add(new ArrayList<>());
    }
    runs.get(runs.size() - 1).add(array);
  }

  private static Series joined(TiffFile file, List<Array> run) {
    Array first = run.get(0);
    List<Page> pages = run.stream().flatMap(array -> array.pages().stream()).toList();
    List<Dimension> outer = first.note().outer;
    Remarks remarks = new Remarks();
    if (pages.size() > Dimension.product(outer)) {
      char letter = first.growing().map(Dimension::letter).orElse(Dimension.UNKNOWN);
      int length = (int) (pages.size() / Dimension.product(first.fixed()));
      outer = Dimension.joined(List.of(new Dimension(letter, length)), first.fixed());
      if (letter == 'Z') {
        remarks.addDoubt(
            Axis.Z,
            ("The file holds "
                    + run.size()
                    + " stacks, which a filter across planes takes for one.")
                + " If they are frames, say so, as in --axes t,z="
                + first.growing().orElseThrow().length()
                + ".");
      }
    }
    return new Series(
        pages,
        Dimension.joined(outer, first.note().inner),
        PixelSize.of(file, remarks),
        List.of(),
        remarks);
  }
}
