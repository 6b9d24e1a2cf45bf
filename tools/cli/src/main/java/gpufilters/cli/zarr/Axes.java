package gpufilters.cli.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import gpufilters.FilterException;
import gpufilters.cli.image.Box;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.FileLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/** Which of the five axes an image's arrays have. They keep the order of {@link Dimension}. */
record Axes(List<Dimension> list) {
  static Axes of(JsonNode axes) {
    List<Dimension> list = new ArrayList<>();
    for (int i = 0; i < axes.size(); i++) {
      list.add(dimension(axes.get(i), axes.size() - i));
    }
    boolean ordered = List.copyOf(new TreeSet<>(list)).equals(list);
    if (!ordered || !list.containsAll(List.of(Dimension.Y, Dimension.X))) {
      throw new FilterException(
          "The axes are "
              + axes.findValuesAsText("name")
              + ". They must be t, c, z, y and x in this order; the first three may be missing.");
    }
    return new Axes(list);
  }

  private static Dimension dimension(JsonNode axis, int placeFromEnd) {
    String type = axis.path("type").asText();
    return switch (axis.path("name").asText().toLowerCase(Locale.ROOT)) {
      case "t" -> Dimension.T;
      case "z" -> Dimension.Z;
      case "y" -> Dimension.Y;
      case "x" -> Dimension.X;
      default -> {
        if (type.equals("space")) {
          yield List.of(Dimension.X, Dimension.Y, Dimension.Z).get(Math.min(placeFromEnd, 3) - 1);
        }
        yield type.equals("time") ? Dimension.T : Dimension.C;
      }
    };
  }

  Box box(JsonNode lengths, String name) {
    if (lengths.size() != list.size() || !lengths.isArray()) {
      throw new FilterException("The " + name + " " + lengths + " does not match the axes.");
    }
    Box box = Box.PIXEL;
    for (int i = 0; i < list.size(); i++) {
      long length = lengths.get(i).canConvertToLong() ? lengths.get(i).asLong() : Long.MAX_VALUE;
      box = box.withSize(list.get(i), FileLimits.side(length, "a length of the " + name));
    }
    return box;
  }

  void addLengths(ArrayNode lengths, Box box) {
    list.forEach(axis -> lengths.add(box.size(axis)));
  }

  /** One axis's entry in a list with a number for each. Any other list tells nothing. */
  double pick(JsonNode numbers, Dimension axis, double fallback) {
    return numbers.size() == list.size()
        ? numbers.path(list.indexOf(axis)).asDouble(fallback)
        : fallback;
  }
}
