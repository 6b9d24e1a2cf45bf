package gpufilters.cli.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Json;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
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
    String typeName,
    Codecs codecs,
    ShardIndex.Format sharding) {
  static final String V2_FILE = ".zarray";
  static final String V3_FILE = "zarr.json";

  static ZarrArray of(ObjectNode json, Axes axes) {
    Region shape = axes.box(json.path("shape"), "shape");
    ZarrArray array = isV3(json) ? ofV3(json, axes, shape) : ofV2(json, axes, shape);
    FileLimits.chunkBytes(array.chunk, array.type().bytes());
    return array;
  }

  private static boolean isV3(JsonNode json) {
    return json.path("zarr_format").asInt() == 3;
  }

  private static ZarrArray ofV3(ObjectNode json, Axes axes, Region shape) {
    refuseExtensions(json);
    String typeName = Codecs.name(json.path("data_type"));
    Region file = axes.box(json.at("/chunk_grid/configuration/chunk_shape"), "chunk shape");
    JsonNode list = json.path("codecs");
    if (list.size() != 1 || !Codecs.name(list.path(0)).equals("sharding_indexed")) {
      return new ZarrArray(json, axes, shape, file, file, typeName, Codecs.of(list), null);
    }
    JsonNode shards = list.path(0).path("configuration");
    Region chunk = axes.box(shards.path("chunk_shape"), "chunk shape");
    Codecs codecs = Codecs.of(shards.path("codecs"));
    ShardIndex.Format sharding = ShardIndex.Format.of(shards, file, chunk);
    return new ZarrArray(json, axes, shape, file, chunk, typeName, codecs, sharding);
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
      return dtype;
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
    return new ZarrArray(json, axes, shape, chunk, chunk, v2TypeName(dtype), codecs, null);
  }

  void write(Path folder) throws IOException {
    Json.write(folder.resolve(isV3(json) ? V3_FILE : V2_FILE), json);
  }

  /** The same layout, for a result of this type. */
  ZarrArray as(PixelType type) {
    if (type == type()) {
      return this;
    }
    ObjectNode changed = json.deepCopy();
    if (isV3(json)) {
      changed.put("data_type", "float32");
      changed.findParents("typesize").forEach(blosc -> ((ObjectNode) blosc).put("typesize", 4));
      JsonNode list = changed.at(sharding == null ? "/codecs" : "/codecs/0/configuration/codecs");
      ObjectNode bytes = Json.object().put("name", "bytes");
      bytes.putObject("configuration").put("endian", "little");
      ((ArrayNode) list).set(0, bytes);
    } else {
      changed.put("dtype", "<f4");
    }
    return of(changed, axes);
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
    return switch (typeName) {
      case "uint8" -> PixelType.UINT8;
      case "uint16", "int16" -> PixelType.UINT16;
      case "float32" -> PixelType.FLOAT32;
      default -> throw FileLimits.unsupportedType(typeName);
    };
  }

  boolean signed() {
    return typeName.equals("int16");
  }

  int chunkBytes() {
    return (int) chunk.voxels() * type().bytes();
  }

  /** Whether readers agree on what a missing chunk holds. */
  boolean hasFillValue() {
    return json.hasNonNull("fill_value");
  }

  /** A chunk with nothing but the fill value. */
  ByteBuffer emptyChunk() {
    ByteBuffer bytes = ByteBuffer.allocate(chunkBytes()).order(codecs.order());
    String text = json.path("fill_value").asText();
    float value =
        text.matches("0x\\p{XDigit}{8}")
            ? Float.intBitsToFloat(Integer.parseUnsignedInt(text.substring(2), 16))
            : (float) json.path("fill_value").asDouble();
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
