package gpufilters.cli.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Json;
import gpufilters.cli.image.StoredType;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/**
 * The metadata of a Zarr v2 or v3 array.
 *
 * @param file what one file holds: a shard, or else a chunk
 * @param sharding null unless chunks are packed into shards
 */
record ZarrArray(
    ObjectNode json,
    Axes axes,
    Region shape,
    Region file,
    Region chunk,
    StoredType stored,
    Codecs codecs,
    ShardIndex.Format sharding) {
  static final String V2_FILE = ".zarray";
  static final String V3_FILE = "zarr.json";

  static ZarrArray of(ObjectNode json, Axes axes) {
    Region shape = axes.box(json.path("shape"), "shape");
    ZarrArray array = isV3(json) ? ofV3(json, axes, shape) : ofV2(json, axes, shape);
    FileLimits.chunkBytes(array.chunk, Math.max(array.stored.bytes(), array.type().bytes()));
    return array;
  }

  private static boolean isV3(JsonNode json) {
    return json.path("zarr_format").asInt() == 3;
  }

  private static ZarrArray ofV3(ObjectNode json, Axes axes, Region shape) {
    refuseExtensions(json);
    StoredType stored = StoredType.named(Codecs.name(json.path("data_type")));
    Region file = axes.box(json.at("/chunk_grid/configuration/chunk_shape"), "chunk shape");
    JsonNode list = json.path("codecs");
    if (list.size() != 1 || !Codecs.name(list.path(0)).equals("sharding_indexed")) {
      return new ZarrArray(json, axes, shape, file, file, stored, Codecs.of(list), null);
    }
    JsonNode shards = list.path(0).path("configuration");
    Region chunk = axes.box(shards.path("chunk_shape"), "chunk shape");
    Codecs codecs = Codecs.of(shards.path("codecs"));
    ShardIndex.Format sharding = ShardIndex.Format.of(shards, file, chunk);
    return new ZarrArray(json, axes, shape, file, chunk, stored, codecs, sharding);
  }

  private static void refuseExtensions(JsonNode json) {
    String grid = Codecs.name(json.path("chunk_grid"));
    String keys = Codecs.name(json.path("chunk_key_encoding"));
    if (!grid.equals("regular") || !List.of("default", "v2").contains(keys)) {
      throw new FilterException(
          "The array has a " + grid + " chunk grid with " + keys + " keys, which cannot be read.");
    }
    if (!json.path("storage_transformers").isEmpty()) {
      throw Codecs.unsupported(Codecs.name(json.path("storage_transformers").path(0)));
    }
  }

  private static String v2TypeName(String dtype) {
    if (!dtype.matches("[<>|][uif][1248]")) {
      return dtype.equals("|b1") ? "bool" : dtype;
    }
    String kind = dtype.charAt(1) == 'u' ? "uint" : dtype.charAt(1) == 'i' ? "int" : "float";
    return kind + Byte.SIZE * Integer.parseInt(dtype.substring(2));
  }

  private static ZarrArray ofV2(ObjectNode json, Axes axes, Region shape) {
    Region chunk = axes.box(json.path("chunks"), "chunk shape");
    if (!json.path("order").asText().equals("C")) {
      throw new FilterException("The array is in Fortran order. Save it with order='C'.");
    }
    if (!json.path("filters").isEmpty()) {
      throw Codecs.unsupported(json.path("filters").path(0).path("id").asText());
    }
    String dtype = json.path("dtype").asText();
    ByteOrder order = dtype.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    JsonNode compressor = json.path("compressor");
    Codecs codecs = new Codecs(order, compressor.path("id").asText(), compressor, false);
    return new ZarrArray(
        json, axes, shape, chunk, chunk, StoredType.named(v2TypeName(dtype)), codecs, null);
  }

  void write(Path folder) throws IOException {
    Json.write(folder.resolve(isV3(json) ? V3_FILE : V2_FILE), json);
  }

  /** The same layout, for a result of this type. */
  ZarrArray as(StoredType type) {
    if (type == stored) {
      return this;
    }
    ObjectNode changed = json.deepCopy();
    if (hasFillValue()
        && (json.get("fill_value").isBoolean() || isHex(json.get("fill_value").asText()))) {
      changed.set(
          "fill_value",
          fill() == (int) fill() ? IntNode.valueOf((int) fill()) : DoubleNode.valueOf(fill()));
    }
    if (isV3(json)) {
      changed.put("data_type", type.label());
      changed
          .findParents("typesize")
          .forEach(blosc -> ((ObjectNode) blosc).put("typesize", type.bytes()));
      JsonNode list = changed.at(sharding == null ? "/codecs" : "/codecs/0/configuration/codecs");
      ObjectNode bytes = Json.object().put("name", "bytes");
      bytes.putObject("configuration").put("endian", "little");
      ((ArrayNode) list).set(0, bytes);
    } else {
      changed.put("dtype", v2Name(type));
    }
    return of(changed, axes);
  }

  /** For the types that are written. */
  static String v2Name(StoredType type) {
    return (type.bytes() == 1 ? "|" : "<") + type.label().charAt(0) + type.bytes();
  }

  /** The same layout, with one plane on these axes. */
  ZarrArray flatOn(List<Axis> projected) {
    ObjectNode changed = json.deepCopy();
    for (String place :
        List.of(
            "/shape",
            "/chunks",
            "/chunk_grid/configuration/chunk_shape",
            "/codecs/0/configuration/chunk_shape")) {
      if (changed.at(place) instanceof ArrayNode lengths) {
        projected.forEach(axis -> lengths.set(axes.list().indexOf(axis), 1));
      }
    }
    return of(changed, axes);
  }

  PixelType type() {
    return stored.type();
  }

  boolean signed() {
    return stored.signed();
  }

  /** As it is stored. */
  int chunkBytes() {
    return (int) chunk.voxels() * stored.bytes();
  }

  /** Whether readers agree on what a missing chunk holds. */
  boolean hasFillValue() {
    return json.hasNonNull("fill_value");
  }

  /** Zarr v3 may give a float's bits. */
  private boolean isHex(String fill) {
    return type() == PixelType.FLOAT32 && fill.matches("0x\\p{XDigit}{" + 2 * stored.bytes() + "}");
  }

  private float fill() {
    String text = json.path("fill_value").asText();
    return isHex(text)
        ? stored.converted(ByteBuffer.wrap(HexFormat.of().parseHex(text.substring(2)))).getFloat(0)
        : (float) json.path("fill_value").asDouble();
  }

  /** A chunk with nothing but the fill value, in the type for filtering. */
  ByteBuffer emptyChunk() {
    ByteBuffer bytes =
        ByteBuffer.allocate((int) chunk.voxels() * type().bytes()).order(codecs.order());
    float value = fill();
    switch (type()) {
      case UINT8 -> bytes.put(0, (byte) (int) value);
      case UINT16 -> bytes.putShort(0, (short) (int) value);
      case FLOAT32 -> bytes.putFloat(0, value);
    }
    for (int done = type().bytes(); done > 0 && done < bytes.limit(); done *= 2) {
      bytes.put(done, bytes, 0, Math.min(done, bytes.limit() - done));
    }
    return bytes;
  }

  /** The path, inside the array's folder, of the file that holds a chunk. */
  String key(Region placed) {
    boolean v3 = isV3(json);
    boolean prefixed = v3 && Codecs.name(json.path("chunk_key_encoding")).equals("default");
    String separator =
        json.at(v3 ? "/chunk_key_encoding/configuration/separator" : "/dimension_separator")
            .asText(prefixed ? "/" : ".");
    if (!separator.equals("/") && !separator.equals(".")) {
      throw new FilterException("The chunk key separator \"" + separator + "\" is unknown.");
    }
    StringJoiner key = new StringJoiner(separator, prefixed ? "c" + separator : "", "");
    for (Axis axis : axes.list()) {
      key.add(Integer.toString(placed.start(axis) / file.size(axis)));
    }
    return key.toString();
  }
}
