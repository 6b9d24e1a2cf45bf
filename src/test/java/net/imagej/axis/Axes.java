package net.imagej.axis;

/** The kinds of axis, each known by its label. */
public final class Axes {
  private Axes() {}

  public static AxisType get(String label) {
    return new AxisType(label);
  }

  public record AxisType(String label) {
    public String getLabel() {
      return label;
    }
  }
}
