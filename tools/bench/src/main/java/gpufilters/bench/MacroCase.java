package gpufilters.bench;

import gpufilters.benchmark.Scene;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.ImagePlus;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.csv.CSVRecord;

/**
 * A row of macros.csv.
 *
 * @param ours empty if our commands cannot do the whole job
 */
record MacroCase(String name, Region size, int bits, String macro, String ours) {
  static final String PREFIX = "macro-";

  static List<MacroCase> all(double scale) throws IOException {
    try (InputStream in = MacroCase.class.getResourceAsStream("macros.csv")) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return Csv.rows(text).stream().map(row -> of(row, scale)).toList();
    }
  }

  private static MacroCase of(CSVRecord row, double scale) {
    return new MacroCase(
        PREFIX + row.get("name"),
        Region.ofSize(
            Case.scaled(Integer.parseInt(row.get("width")), scale),
            Case.scaled(Integer.parseInt(row.get("height")), scale),
            Integer.parseInt(row.get("depth"))),
        Integer.parseInt(row.get("bits")),
        row.get("macro"),
        row.get("ours"));
  }

  /** Whether the macro is one command. */
  boolean isStep() {
    return !macro.contains("|");
  }

  ImagePlus generate() {
    PixelType type =
        bits == 32 ? PixelType.FLOAT32 : bits == 16 ? PixelType.UINT16 : PixelType.UINT8;
    ImagePlus image = Scene.BLOBS.image(size, type);
    return bits == 24 ? new ImagePlus(name, image.getProcessor().convertToRGB()) : image;
  }

  /** Macro code for the lines, which returns the milliseconds that its filters took. */
  static String code(String lines) {
    StringBuilder code = new StringBuilder("spent = 0;\n");
    for (String line : lines.split(" \\| ", -1)) {
      String[] call = line.split(": ", 2);
      code.append(
          line.startsWith("!")
              ? line.substring(1) + "\n"
              : "spent -= getTime; run('" + call[0] + "', '" + call[1] + "'); spent += getTime;\n");
    }
    return code + "return '' + spent;";
  }
}
