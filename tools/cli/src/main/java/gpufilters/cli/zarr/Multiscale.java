package gpufilters.cli.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpufilters.FilterException;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Json;
import gpufilters.cli.image.Scale;
import gpufilters.cli.image.StoredType;
import gpufilters.image.Axis;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The metadata of an OME-Zarr image: its group's attributes, and an array for each level. */
record Multiscale(boolean v3, ObjectNode attributes, List<ZarrArray> arrays) {
  static final String RECORD = "gpu-filters";
  private static final List<String> EARLY_VERSIONS = List.of("0.1", "0.2", "0.3");
  private static final int MAX_LEVELS = 64;

  /** The group's attributes, without the arrays. */
  static Multiscale readGroup(Path root) throws IOException {
    Group group = Group.read(root);
    Multiscale image = new Multiscale(group.v3(), group.attributes(), new ArrayList<>());
    image.check();
    return image;
  }

  static Multiscale read(Path root) throws IOException {
    Multiscale image = readGroup(root);
    for (int level = 0; level < image.entry().path("datasets").size(); level++) {
      Path file =
          root.resolve(image.path(level)).resolve(image.v3 ? ZarrArray.V3_FILE : ZarrArray.V2_FILE);
      ObjectNode array = Json.read(file);
      // Versions 0.2 and 0.3 nest their chunks, and early writers did not say so.
      if (image.isEarly()
          && !array.hasNonNull("dimension_separator")
          && StoreFiles.hasFolders(file.getParent())) {
        array.put("dimension_separator", "/");
      }
      image.arrays.add(ZarrArray.of(array, image.axes()));
      if (image.array(level).stored() != image.array(0).stored()) {
        throw new FilterException("The levels of the pyramid differ in their pixel type.");
      }
    }
    return image;
  }

  private void check() {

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
    if (!version.equals(expected) && !isEarly()) {
      throw new FilterException(
          "This is OME-Zarr "
              + version
              + ". Only 0.1 to 0.4 on Zarr v2 and 0.5 on Zarr v3 can be read.");
    }
  }

  /** Before 0.4, an image had no scale, and before 0.3 always five axes. */
  boolean isEarly() {
    return !v3
        && EARLY_VERSIONS.contains(
            entry().path("version").asText(entry().has("axes") ? "" : "0.1"));
  }

  JsonNode ome() {
    return new Group(v3, attributes).ome();
  }

  /** The first entry of "multiscales": the one that viewers show. */
  JsonNode entry() {
    return ome().path("multiscales").path(0);
  }

  Axes axes() {
    return isEarly() && !entry().has("axes")
        ? new Axes(Axis.SLOWEST_FIRST)
        : Axes.of(entry().path("axes"));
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

  String path(int level) {
    return Group.inside(entry().path("datasets").path(level).path("path").asText());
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
            arrays.stream().map(array -> array.as(StoredType.of(info)).flatOn(projected)).toList());
    ObjectNode entry = (ObjectNode) result.entry();
    ((ObjectNode) result.ome()).putArray("multiscales").add(entry);
    if (result.ome().at("/omero/rdefs") instanceof ObjectNode shown) {
      projected.forEach(axis -> shown.put("default" + axis, 0));
    }
    entry.remove("metadata");
    entry.put("type", "mean");
    return result;
  }

  /**
   * Gives a level the scale and place of the means that it is made of. Their centres lie half a
   * step further in than those of the level before.
   */
  void place(int level, double[] factors) {
    if (!(entry().path("datasets").path(level) instanceof ObjectNode dataset)
        || axes().list().stream().noneMatch(this::hasScale)) {
      return;
    }
    ArrayNode steps = dataset.putArray("coordinateTransformations");
    ArrayNode scale = steps.addObject().put("type", "scale").putArray("scale");
    ArrayNode translation = steps.addObject().put("type", "translation").putArray("translation");
    for (Axis axis : axes().list()) {
      double finer = transform(level - 1, "scale", axis);
      scale.add(finer * factors[axis.ordinal()]);
      translation.add(
          transform(level - 1, "translation", axis) + finer * (factors[axis.ordinal()] - 1) / 2);
    }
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
    JsonNode earlier = attributes.path(RECORD);
    noted
        .putArray(RECORD)
        .addAll(earlier instanceof ArrayNode lines ? lines : noted.arrayNode())
        .add(infoLine);
    return noted;
  }

  /** Until this is written, no program takes the folder for an image. */
  void write(Path root, String infoLine) throws IOException {
    for (int level = 0; level < levels(); level++) {
      Path folder = root.resolve(path(level));
      array(level).write(folder);
      if (isEarly() && entry().has("axes")) {
        // Version 0.3 wants them repeated, for xarray.
        Json.write(
            folder.resolve(Group.V2_ATTRIBUTES),
            Json.object().set("_ARRAY_DIMENSIONS", entry().get("axes")));
      }
      for (Path between = folder.getParent();
          !between.equals(root);
          between = between.getParent()) {
        new Group(v3, Json.object()).write(between);
      }
    }
    new Group(v3, noted(infoLine)).write(root);
  }
}
