package gpufilters.filters;

import gpufilters.FilterException;
import gpufilters.Shape;
import gpufilters.options.FilterKind;
import gpufilters.syntax.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The table of filters, in the order of the menu. */
public final class Filters {
  private static final List<FilterKind> TABLE = new ArrayList<>();

  public static final FilterKind GAUSSIAN = add(new Gaussian());
  public static final FilterKind MEAN =
      add(new Box("mean", "Mean", "Takes the mean of a window, by default a disc.", Shape.DISC));
  public static final FilterKind BOX =
      add(new Box("box", "Box", "Takes the mean of a window, by default a square.", Shape.SQUARE));
  public static final FilterKind MEDIAN = add(new Rank("Median", "the median", 50));
  public static final FilterKind OUTLIERS = add(new Outliers());

  public static final FilterKind BACKGROUND = add(new Background());
  public static final FilterKind TOP_HAT = add(new TopHat());
  public static final FilterKind DOG = add(new DifferenceOfGaussians());

  public static final FilterKind MINIMUM = add(new Rank("Minimum", "the lowest value", 0));
  public static final FilterKind MAXIMUM = add(new Rank("Maximum", "the highest value", 100));
  public static final FilterKind PERCENTILE = add(new Rank());
  public static final FilterKind OPENING =
      add(
          new Opening(
              "opening", "Opening", "Removes the peaks that are smaller than a window.", false));
  public static final FilterKind CLOSING =
      add(
          new Opening(
              "closing", "Closing", "Fills the pits that are smaller than a window.", true));

  public static final FilterKind UNSHARP = add(new Unsharp());
  public static final FilterKind EDGES = add(new FindEdges());
  public static final FilterKind VARIANCE = add(new Variance());
  public static final FilterKind GRADIENT = add(new Gradient());
  public static final FilterKind LOG = add(new Laplacian());
  public static final FilterKind HESSIAN = add(new Hessian());

  public static final FilterKind CONVOLVE = add(new Convolve());
  public static final FilterKind CHAIN = add(new Chain());

  private Filters() {}

  private static FilterKind add(FilterKind kind) {
    TABLE.add(kind);
    return kind;
  }

  public static List<FilterKind> all() {
    return Collections.unmodifiableList(TABLE);
  }

  /** The filter with this short name or menu label. */
  public static FilterKind named(String name) {
    for (FilterKind kind : TABLE) {
      if (kind.shortName().equalsIgnoreCase(name) || kind.menuLabel().equals(name)) {
        return kind;
      }
    }
    throw new FilterException(
        "There is no filter "
            + Words.quote(name)
            + ". The filters are: "
            + Words.list(TABLE)
            + ".");
  }
}
