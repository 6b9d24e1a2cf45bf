package gpufilters.cli.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Which of the five axes an image's arrays have. They keep the order of t, c, z, y and x. */
record Axes(List<Axis> list) {
  static Axes of(JsonNode axes) {
    List<Axis> list = new ArrayList<>();
    for (int i = 0; i < axes.size(); i++) {
      list.add(dimension(axes.get(i), axes.size() - i));
    }
    boolean ordered = Axis.SLOWEST_FIRST.stream().filter(list::contains).toList().equals(list);
    if (!ordered || !list.containsAll(List.of(Axis.Y, Axis.X))) {
      throw new FilterException(
          "The axes are "
              + (axes.path(0).isTextual() ? axes : axes.findValuesAsText("name"))
              + ". They must be t, c, z, y and x in this order; the first three may be missing.");
    }
    return new Axes(list);
  }

  private static Axis dimension(JsonNode axis, int placeFromEnd) {
    String type = axis.path("type").asText();
    return switch ((axis.isTextual() ? axis : axis.path("name"))
        .asText()
        .toLowerCase(Locale.ROOT)) {
      case "t" -> Axis.T;
      case "z" -> Axis.Z;
      case "y" -> Axis.Y;
      case "x" -> Axis.X;
      default -> {
        if (type.equals("space")) {
          yield List.of(Axis.X, Axis.Y, Axis.Z).get(Math.min(placeFromEnd, 3) - 1);
        }
        yield type.equals("time") ? Axis.T : Axis.C;
      }
    };
  }

  Region box(JsonNode lengths, String name) {
    if (lengths.size() != list.size() || !lengths.isArray()) {
      throw new FilterException("The " + name + " " + lengths + " does not match the axes.");
    }
    Region box = Region.PIXEL;
    for (int i = 0; i < list.size(); i++) {
      long length = lengths.get(i).canConvertToLong() ? lengths.get(i).asLong() : Long.MAX_VALUE;
      box = box.withSize(list.get(i), FileLimits.side(length, "a length of the " + name));
    }
    return box;
  }

  void addLengths(ArrayNode lengths, Region box) {
    list.forEach(axis -> lengths.add(box.size(axis)));
  }

  /** One axis's entry in a list with a number for each. Any other list tells nothing. */
  double pick(JsonNode numbers, Axis axis, double fallback) {
    return numbers.size() == list.size()
        ? numbers.path(list.indexOf(axis)).asDouble(fallback)
        : fallback;
  }
}
