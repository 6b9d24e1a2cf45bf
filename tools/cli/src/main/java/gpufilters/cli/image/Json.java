package gpufilters.cli.image;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpufilters.FilterException;
import gpufilters.image.Heap;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** JSON objects in files and descriptions. */
public final class Json {
  /** Python writes NaN and Infinity without quotes. */
  private static final ObjectMapper MAPPER =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private static final int LARGEST_INDENTED = 1 << 20;

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static ObjectNode parse(String text, String name) {
    try {
      if (MAPPER.readTree(text.replaceFirst("^\ufeff", "")) instanceof ObjectNode object) {
        return object;
      }
    } catch (JsonProcessingException e) {
      throw new FilterException(name + " is not valid JSON: " + e.getOriginalMessage(), e);
    }
    throw new FilterException(name + " holds no JSON object.");
  }

  public static ObjectNode read(Path file) throws IOException {
    if (Files.size(file) > FileLimits.MAX_METADATA_BYTES) {
      throw new FilterException(
          file + " is over " + Heap.megabytes(FileLimits.MAX_METADATA_BYTES) + ", the limit.");
    }
    try {
      return parse(new String(Files.readAllBytes(file), StandardCharsets.UTF_8), file.toString());
    } catch (OutOfMemoryError e) {
      throw new FilterException(file + " is too large for Java's heap. " + FileLimits.MORE_HEAP, e);
    }
  }

  public static void write(Path file, JsonNode content) throws IOException {
    Files.write(file, encode(content, 0));
  }

  /** Indented unless it is large, and refused if with so many more bytes it is over our limit. */
  public static byte[] encode(JsonNode content, int laterBytes) throws IOException {
    byte[] compact = MAPPER.writeValueAsBytes(content);
    if ((long) compact.length + laterBytes > FileLimits.MAX_METADATA_BYTES) {
      throw new FilterException(
          "The output's metadata would be over "
              + Heap.megabytes(FileLimits.MAX_METADATA_BYTES)
              + ", the limit for reading it. Move large attributes out of the input, or name an"
              + " output that ends in .tif.");
    }
    if (compact.length > LARGEST_INDENTED) {
      return compact;
    }
    byte[] indented = MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(content);
    return indented.length > FileLimits.MAX_METADATA_BYTES ? compact : indented;
  }
}
