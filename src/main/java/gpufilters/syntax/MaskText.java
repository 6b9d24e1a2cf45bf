package gpufilters.syntax;

import gpufilters.graph.Mask;
import gpufilters.image.Axis;

/** Writes a mask as text that {@link MaskParser} reads back exactly. */
public final class MaskText {
  static final String PLANE_BREAK = "---";

  private MaskText() {}

  /** One row to a line, for a text area or a file. */
  public static String lines(Mask mask) {
    return write(mask, "\n") + "\n";
  }

  public static String oneLine(Mask mask) {
    return write(mask, "; ");
  }

  private static String write(Mask mask, String rowEnd) {
    int width = mask.size(Axis.X);
    int plane = width * mask.size(Axis.Y);
    float[] weights = mask.weights();
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < weights.length; i++) {
      if (i > 0) {
        text.append(i % width == 0 ? rowEnd : " ");
        text.append(i % plane == 0 ? PLANE_BREAK + rowEnd : "");
      }
      text.append(Numbers.formatWeight(weights[i]));
    }
    // The semicolon keeps a lone row of 9, 25 or 49 weights from reading as a square.
    return text.append(weights.length == width ? ";" : "").toString();
  }
}
