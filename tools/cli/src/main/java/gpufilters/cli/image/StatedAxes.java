package gpufilters.cli.image;

import gpufilters.FilterException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The value of --axes, such as tyx or t,z=5,c=2.
 *
 * @param axes slowest first, with y and x; a length of 0 is left open. None if nothing is stated.
 */
public record StatedAxes(List<Dimension> axes) {
  public static final StatedAxes NONE = new StatedAxes(List.of());

  private static final Pattern AXIS =
      Pattern.compile("\\h*([TZCSYX])(?:\\h*=\\h*0*([1-9]\\d{0,6}))?\\h*[,;]?\\s*");

  public static StatedAxes parse(String text) {
    List<Dimension> axes = new ArrayList<>();
    Matcher next = AXIS.matcher(text.toUpperCase(Locale.ROOT));
    int end = 0;
    while (next.region(end, next.regionEnd()).lookingAt()) {
      int length = next.group(2) == null ? 0 : Integer.parseInt(next.group(2));
      axes.add(new Dimension(next.group(1).charAt(0), length));
      end = next.end();
    }
    long inPlane = axes.stream().filter(StatedAxes::isInPlane).count();
    if (end == 0
        || end < text.length()
        || inPlane == 1
        || axes.stream().anyMatch(axis -> isInPlane(axis) && axis.length() > 0)
        || axes.stream().map(Dimension::letter).distinct().count() < axes.size()) {
      throw new FilterException(
          "--axes takes each of the letters t, z and c at most once, the slowest first, as in tyx,"
              + (" zcyx or t,z=5,c=2. It cannot be \"" + text + "\"."));
    }
    if (inPlane == 0) {
      axes.addAll(List.of(new Dimension('Y', 0), new Dimension('X', 0)));
    }
    return new StatedAxes(List.copyOf(axes));
  }

  private static boolean isInPlane(Dimension axis) {
    return axis.letter() == 'Y' || axis.letter() == 'X';
  }

  public boolean isEmpty() {
    return axes.isEmpty();
  }

  /**
   * Renames a file's axes if it has as many, and otherwise shares out its pages.
   *
   * @param own the axes as the file notes them, ending in those of a page
   * @param page those of one page
   */
  public List<Dimension> applyTo(List<Dimension> own, List<Dimension> page, int pages) {
    if (isEmpty()) {
      return own;
    }
    if (axes.stream().allMatch(axis -> axis.length() == 0)) {
      List<Dimension> outer = own.subList(0, own.size() - page.size());
      for (List<Dimension> ofPages : List.of(outer, Dimension.squeezed(outer))) {
        List<Dimension> shape = Dimension.joined(ofPages, page);
        if (shape.size() == axes.size() && leavesSamplesOutOfThePlane(shape, page)) {
          return renamed(shape);
        }
        if (axes.size() == ofPages.size() + 2 && endsInPlane(axes)) {
          return Dimension.joined(renamed(ofPages), page);
        }
      }
    }
    return Dimension.joined(sharedOut(page.size() > 2, pages), page);
  }

  private List<Dimension> renamed(List<Dimension> shape) {
    return IntStream.range(0, shape.size())
        .mapToObj(i -> shape.get(i).named(axes.get(i).letter()))
        .toList();
  }

  /** The letters zyx must not make columns of an RGB page's three colours. */
  private boolean leavesSamplesOutOfThePlane(List<Dimension> shape, List<Dimension> page) {
    return IntStream.range(0, page.size())
        .filter(i -> page.get(i).letter() == Dimension.SAMPLES)
        .map(i -> shape.size() - page.size() + i)
        .noneMatch(i -> isInPlane(axes.get(i)));
  }

  private static boolean endsInPlane(List<Dimension> shape) {
    int size = shape.size();
    return shape.get(size - 2).letter() == 'Y' && shape.get(size - 1).letter() == 'X';
  }

  private List<Dimension> sharedOut(boolean hasSamples, int pages) {
    List<Dimension> shape = new ArrayList<>(axes);
    if (hasSamples && "CS".indexOf(shape.get(shape.size() - 1).letter()) >= 0) {
      shape.remove(shape.size() - 1);
    }
    boolean ofPages = endsInPlane(shape);
    shape.removeIf(StatedAxes::isInPlane);
    List<Dimension> fixed = shape.stream().filter(axis -> axis.length() > 0).toList();
    double rest = pages / Dimension.product(fixed);
    int open = shape.size() - fixed.size();
    if (!ofPages || !(rest == 1 || (open == 1 && rest == Math.rint(rest)))) {
      throw new FilterException(
          ("--axes " + this + " does not fit the file's " + pages + " pages.")
              + " Give the lengths of all axes but one, as in --axes t,z=5,c=2.");
    }
    shape.replaceAll(axis -> axis.length() > 0 ? axis : new Dimension(axis.letter(), (int) rest));
    return shape;
  }

  @Override
  public String toString() {
    return axes.stream()
        .map(axis -> axis.toString().replaceFirst("=0$", ""))
        .collect(Collectors.joining(","));
  }
}
