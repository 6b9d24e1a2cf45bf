package gpufilters.cli.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpufilters.FilterException;
import gpufilters.cli.image.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The metadata of a Zarr group. */
record Group(boolean v3, ObjectNode attributes) {
  static final String V2_ATTRIBUTES = ".zattrs";
  private static final String V2_GROUP = ".zgroup";

  /** A folder without metadata has no attributes. */
  static Group read(Path folder) throws IOException {
    boolean v3 = Files.exists(folder.resolve(ZarrArray.V3_FILE));
    Path file = folder.resolve(v3 ? ZarrArray.V3_FILE : V2_ATTRIBUTES);
    JsonNode content = Files.exists(file) ? Json.read(file) : Json.object();
    JsonNode attributes = v3 ? content.path("attributes") : content;
    return new Group(v3, attributes instanceof ObjectNode found ? found : Json.object());
  }

  /**
   * A path from the metadata, which must lead inside the store: the output is written to it too.
   */
  static String inside(String path) {
    if (Stream.of(path.split("[/\\\\]", -1)).anyMatch(name -> name.matches("\\.*|.*:.*"))) {
      throw new FilterException("The path \"" + path + "\" is no folder inside the store.");
    }
    return path;
  }

  /** The attributes that OME defines. */
  JsonNode ome() {
    return v3 ? attributes.path("ome") : attributes;
  }

  void write(Path folder) throws IOException {
    ObjectNode group = Json.object().put("zarr_format", v3 ? 3 : 2);
    if (v3) {
      group.put("node_type", "group").set("attributes", attributes);
    } else {
      Json.write(folder.resolve(V2_ATTRIBUTES), attributes);
    }
    Json.write(folder.resolve(v3 ? ZarrArray.V3_FILE : V2_GROUP), group);
  }
}
