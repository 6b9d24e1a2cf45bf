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

/** The metadata of a Zarr v2 or v3 array. */
final class ZarrArray {
  static final String V2_FILE = ".zarray";
  static final String V3_FILE = "zarr.json";

  private final ObjectNode json;
  private final Axes axes;
  private final boolean v3;
  private final Region shape;
  private final Region file;
  private final Region chunk;
  private final String typeName;
  private final Codecs codecs;
  private final ShardIndex.Format sharding;

  ZarrArray(ObjectNode json, Axes axes) {
    this.json = json;
    this.axes = axes;
    v3 = json.path("zarr_format").asInt() == 3;
    shape = axes.box(json.path("shape"), "shape");
    if (v3) {
      refuseExtensions();
      typeName = Codecs.name(json.path("data_type"));
      file = axes.box(json.at("/chunk_grid/configuration/chunk_shape"), "chunk shape");
      JsonNode list = json.path("codecs");
      boolean sharded = list.size() == 1 && Codecs.name(list.path(0)).equals("sharding_indexed");
      JsonNode shards = list.path(0).path("configuration");
      chunk = sharded ? axes.box(shards.path("chunk_shape"), "chunk shape") : file;
      codecs = Codecs.of(sharded ? shards.path("codecs") : list);
      sharding = sharded ? ShardIndex.Format.of(shards, file, chunk) : null;
    } else {
      String dtype = json.path("dtype").asText();
      typeName = v2TypeName(dtype);
      file = axes.box(json.path("chunks"), "chunk shape");
      chunk = file;
      codecs = v2Codecs(dtype.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      sharding = null;
    }
    FileLimits.chunkBytes(chunk, type().bytes());
  }

  static ZarrArray read(Path folder, boolean v3, Axes axes) throws IOException {
    return new ZarrArray(Json.read(folder.resolve(v3 ? V3_FILE : V2_FILE)), axes);
  }

  void write(Path folder) throws IOException {
    Json.write(folder.resolve(v3 ? V3_FILE : V2_FILE), json);
  }

  void checkSize() throws IOException {
    Json.encode(json, 0);
  }

  private void refuseExtensions() {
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

  private Codecs v2Codecs(ByteOrder order) {
    if (!json.path("order").asText().equals("C")) {
      throw new FilterException("The array is in Fortran order. Save it with order='C'.");
    }
    if (!json.path("filters").isEmpty()) {
      throw Codecs.unsupported(json.path("filters").path(0).path("id").asText());
    }
    JsonNode compressor = json.path("compressor");
    return new Codecs(order, compressor.path("id").asText(), compressor, false);
  }

  /** The same layout, for a result of this type. */
  ZarrArray as(PixelType type) {
    if (type == type()) {
      return this;
    }
    ObjectNode changed = json.deepCopy();
    if (v3) {
      changed.put("data_type", "float32");
      changed.findParents("typesize").forEach(blosc -> ((ObjectNode) blosc).put("typesize", 4));
      JsonNode list = changed.at(sharding == null ? "/codecs" : "/codecs/0/configuration/codecs");
      ObjectNode bytes = Json.object().put("name", "bytes");
      bytes.putObject("configuration").put("endian", "little");
      ((ArrayNode) list).set(0, bytes);
    } else {
      changed.put("dtype", "<f4");
    }
    return new ZarrArray(changed, axes);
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
    return new ZarrArray(changed, axes);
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

  Region shape() {
    return shape;
  }

  /** What one file holds: a shard, or else a chunk. */
  Region file() {
    return file;
  }

  Region chunk() {
    return chunk;
  }

  int chunkBytes() {
    return (int) chunk.voxels() * type().bytes();
  }

  Codecs codecs() {
    return codecs;
  }

  /** Null unless chunks are packed into shards. */
  ShardIndex.Format sharding() {
    return sharding;
  }

  /** Whether readers agree on what a missing chunk holds. */
  boolean hasFillValue() {
    return json.hasNonNull("fill_value");
  }

  /** A chunk with nothing but the fill value. */
  byte[] emptyChunk() {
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
    return bytes.array();
  }

  ByteBuffer inOrder(byte[] chunkBytes) {
    return ByteBuffer.wrap(chunkBytes).order(codecs.order());
  }

  /** The path, inside the array's folder, of the file that holds a chunk. */
  String key(Region placed) {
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
