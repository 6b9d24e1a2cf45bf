package gpufilters.cli.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpufilters.FilterException;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Json;
import gpufilters.cli.image.Scale;
import gpufilters.image.Axis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The metadata of an OME-Zarr image: its group's attributes, and an array for each level. */
record Multiscale(boolean v3, ObjectNode attributes, List<ZarrArray> arrays) {
  private static final String V2_ATTRIBUTES = ".zattrs";
  private static final String V2_GROUP = ".zgroup";
  private static final int MAX_LEVELS = 64;

  /** The group's attributes, without the arrays. */
  static Multiscale readGroup(Path root) throws IOException {
    boolean v3 = Files.exists(root.resolve(ZarrArray.V3_FILE));
    Path file = root.resolve(v3 ? ZarrArray.V3_FILE : V2_ATTRIBUTES);
    JsonNode content = Files.exists(file) ? Json.read(file) : Json.object();
    JsonNode attributes = v3 ? content.path("attributes") : content;
    Multiscale image =
        new Multiscale(
            v3, attributes instanceof ObjectNode found ? found : Json.object(), new ArrayList<>());
    image.check();
    return image;
  }

  static Multiscale read(Path root) throws IOException {
    Multiscale image = readGroup(root);
    for (int level = 0; level < image.entry().path("datasets").size(); level++) {
      Path file =
          root.resolve(image.path(level)).resolve(image.v3 ? ZarrArray.V3_FILE : ZarrArray.V2_FILE);
      image.arrays.add(ZarrArray.of(Json.read(file), image.axes()));
      if (!image.array(level).typeName().equals(image.array(0).typeName())) {
        throw new FilterException("The levels of the pyramid differ in their pixel type.");
      }
    }
    return image;
  }

  private void check() {
    if (ome().has("plate") || ome().has("well")) {
      throw new FilterException("This is a plate or a well. Name one image in it, such as A/1/0.");
    }
    if (ome().has("bioformats2raw.layout") && !ome().has("multiscales")) {
      throw new FilterException("This is a set of series. Name one of them, such as its folder 0.");
    }
    if (ome().has("image-label")) {
      throw new FilterException(
          "This is a label image, whose values name objects, not brightness.");
    }
    int levels = entry().path("datasets").size();
    if (levels == 0 || levels > MAX_LEVELS || !entry().path("datasets").isArray()) {
      throw new FilterException(
          "This is no OME-Zarr image: it has no \"multiscales\" with 1 to "
              + MAX_LEVELS
              + " levels. Name the image's group, not an array in it.");
    }
    if (paths().stream().distinct().count() < levels) {
      throw new FilterException("Two levels of the pyramid have the same path.");
    }
    String expected = v3 ? "0.5" : "0.4";
    String version = (v3 ? ome() : entry()).path("version").asText(expected);
    if (!version.equals(expected)) {
      throw new FilterException(
          "This is OME-Zarr " + version + ". Only 0.4 on Zarr v2 and 0.5 on Zarr v3 can be read.");
    }
  }

  /** The attributes that OME defines. */
  JsonNode ome() {
    return v3 ? attributes.path("ome") : attributes;
  }

  /** The first entry of "multiscales": the one that viewers show. */
  JsonNode entry() {
    return ome().path("multiscales").path(0);
  }

  Axes axes() {
    return Axes.of(entry().path("axes"));
  }

  int levels() {
    return arrays.size();
  }

  ZarrArray array(int level) {
    return arrays.get(level);
  }

  List<String> paths() {
    return IntStream.range(0, entry().path("datasets").size()).mapToObj(this::path).toList();
  }

  /** A level's folder, which must lie inside the image's: the output is written to it too. */
  String path(int level) {
    String path = entry().path("datasets").path(level).path("path").asText();
    if (Stream.of(path.split("[/\\\\]", -1)).anyMatch(name -> name.matches("\\.*|.*:.*"))) {
      throw new FilterException("The level \"" + path + "\" is no folder inside the image.");
    }
    return path;
  }

  /** A level's own scale or translation on one axis; level -1 gives that of the whole image. */
  double transform(int level, String type, Axis axis) {
    JsonNode owner = level < 0 ? entry() : entry().path("datasets").path(level);
    double neutral = type.equals("scale") ? 1 : 0;
    for (JsonNode step : owner.path("coordinateTransformations")) {
      if (step.has(type)) {
        return axes().pick(step.get(type), axis, neutral);
      }
    }
    return neutral;
  }

  /** Whether the first level states a step on this axis. */
  boolean hasScale(Axis axis) {
    return entry().at("/datasets/0/coordinateTransformations").findValues("scale").stream()
            .anyMatch(steps -> axes().pick(steps, axis, 0) != 0)
        && Scale.isStep(transform(0, "scale", axis) * transform(-1, "scale", axis));
  }

  /** The metadata of a result, with the same levels, chunks and codecs. */
  Multiscale filtered(ImageInfo info) {
    List<Axis> projected =
        axes().list().stream()
            .filter(axis -> info.size(axis) < array(0).shape().size(axis))
            .toList();
    // Other attributes may be large, and stay as they are.
    ObjectNode copy = Json.object().setAll(attributes);
    for (String name : List.of("ome", "multiscales", "omero")) {
      if (copy.has(name)) {
        copy.set(name, copy.get(name).deepCopy());
      }
    }
    Multiscale result =
        new Multiscale(
            v3,
            copy,
            arrays.stream().map(array -> array.as(info.type()).flatOn(projected)).toList());
    ObjectNode entry = (ObjectNode) result.entry();
    ((ObjectNode) result.ome()).putArray("multiscales").add(entry);
    if (result.ome().at("/omero/rdefs") instanceof ObjectNode shown) {
      projected.forEach(axis -> shown.put("default" + axis, 0));
    }
    entry.remove("metadata");
    entry.put("type", "mean");
    return result;
  }

  /** Refuses metadata that could not be read back once it has gained so many bytes. */
  void checkSize(String infoLine, int laterBytes) throws IOException {
    Json.encode(noted(infoLine), laterBytes);
    for (ZarrArray array : arrays) {
      Json.encode(array.json(), 0);
    }
  }

  private ObjectNode noted(String infoLine) {
    ObjectNode noted = Json.object().setAll(attributes);
    JsonNode earlier = attributes.path("gpu-filters");
    noted
        .putArray("gpu-filters")
        .addAll(earlier instanceof ArrayNode lines ? lines : noted.arrayNode())
        .add(infoLine);
    return noted;
  }

  /** Until this is written, no program takes the folder for an image. */
  void write(Path root, String infoLine) throws IOException {
    for (int level = 0; level < levels(); level++) {
      Path folder = root.resolve(path(level));
      array(level).write(folder);
      for (Path between = folder.getParent();
          !between.equals(root);
          between = between.getParent()) {
        writeGroup(between, Json.object());
      }
    }
    writeGroup(root, noted(infoLine));
  }

  private void writeGroup(Path folder, ObjectNode content) throws IOException {
    ObjectNode group = Json.object().put("zarr_format", v3 ? 3 : 2);
    if (v3) {
      group.put("node_type", "group").set("attributes", content);
    } else {
      Json.write(folder.resolve(V2_ATTRIBUTES), content);
    }
    Json.write(folder.resolve(v3 ? ZarrArray.V3_FILE : V2_GROUP), group);
  }
}
