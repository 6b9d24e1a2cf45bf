package gpufilters.syntax;

import gpufilters.FilterException;
import gpufilters.graph.Mask;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads masks from text files in UTF-8, UTF-16 or a Windows code page. */
public final class MaskFiles {
  private static final char UNDECODABLE = 0xfffd;

  private MaskFiles() {}

  public static Mask read(Path file) {
    String text = readText(file);
    try {
      return MaskParser.parse(text);
    } catch (FilterException e) {
      throw new FilterException("In " + file + ": " + e.getMessage(), e);
    }
  }

  /** The file's text, without a byte-order mark. */
  public static String readText(Path file) {
    if (!Files.isRegularFile(file)) {
      String problem = Files.exists(file) ? " is not a file." : " does not exist.";
      throw new FilterException(
          "The mask file " + file.toAbsolutePath() + problem + " Check the path in mask_file.");
    }
    String text;
    try {
      Limits.checkMaskText(Files.size(file));
      text = decode(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new FilterException("Cannot read the mask file " + file + " (" + e + ").", e);
    }
    if (text.indexOf('\0') >= 0) {
      throw new FilterException(
          "The mask file "
              + file
              + " is not text. Save a spreadsheet as CSV; open an image and use mask_image.");
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private static String decode(byte[] bytes) {
    if (bytes.length >= 2) {
      int start = (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
      if (start == 0xfeff || start == 0xfffe) {
        return new String(bytes, StandardCharsets.UTF_16);
      }
      // With no mark, UTF-16 shows by the zero half of its first character.
      if (bytes[0] == 0 || bytes[1] == 0) {
        return new String(
            bytes, bytes[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE);
      }
    }
    String text = new String(bytes, StandardCharsets.UTF_8);
    return text.indexOf(UNDECODABLE) < 0
        ? text
        : new String(bytes, Charset.forName("windows-1252"));
  }
}
