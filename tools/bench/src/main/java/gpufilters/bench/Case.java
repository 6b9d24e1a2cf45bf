package gpufilters.bench;

import gpufilters.benchmark.Scene;
import gpufilters.benchmark.TimedStep;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.ImagePlus;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.csv.CSVRecord;

/**
 * A row of cases.csv.
 *
 * @param budget the device memory allowed, as a share of the image, or 0 for the default
 */
record Case(String name, List<TimedStep> steps, Input input, double budget, List<String> leftOut) {
  /** Scaling stops at this side, so that a small volume keeps an interior. */
  private static final int SMALLEST_SCALED_SIDE = 32;

  /** Refuses what the checks do not cover. */
  Case {
    if (!steps.stream().allMatch(Kinds::isBasic)
        && (steps.size() > 1 || steps.get(0).subtracts())) {
      throw new IllegalArgumentException(
          name + ": only gaussian, box, median and convolve are timed in chains or with subtract");
    }
    if (steps.get(0).kind() == TimedStep.Kind.VARIANCE && input.type() == PixelType.FLOAT32) {
      throw new IllegalArgumentException(
          name + ": a variance has ImageJ's pixels only on 8 or 16 bits, so use those");
    }
  }

  /** The image of a case. Neighbouring cases often share one. */
  record Input(Region size, PixelType type, Scene scene) {
    ImagePlus generate() {
      return scene.image(size, type);
    }

    long bytes() {
      return size.voxels() * type.bytes();
    }
  }

  /** Reads the built-in cases if the file is null. The scale applies to width and height. */
  static List<Case> read(Path file, double scale) throws IOException {
    return parse(
        file == null ? Case.class.getResourceAsStream("cases.csv") : Files.newInputStream(file),
        scale);
  }

  static List<Case> parse(InputStream in, double scale) throws IOException {
    try (in) {
      String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      return Csv.rows(text).stream().map(row -> of(row, scale)).toList();
    }
  }

  private static Case of(CSVRecord row, double scale) {
    Region size =
        Region.ofSize(
            scaled(Integer.parseInt(row.get("width")), scale),
            scaled(Integer.parseInt(row.get("height")), scale),
            Integer.parseInt(row.get("depth")));
    PixelType type =
        switch (row.get("bits")) {
          case "8" -> PixelType.UINT8;
          case "16" -> PixelType.UINT16;
          case "32" -> PixelType.FLOAT32;
          default -> throw new IllegalArgumentException("bits must be 8, 16 or 32 in " + row);
        };
    return new Case(
        row.get("name"),
        steps(row.get("steps")),
        new Input(size, type, Scene.valueOf(row.get("scene").toUpperCase(Locale.ROOT))),
        row.get("budget").isEmpty() ? 0 : Double.parseDouble(row.get("budget")),
        List.of(row.get("left_out").split(" ")));
  }

  static long largestInputBytes(List<Case> cases) {
    return cases.stream().mapToLong(one -> one.input().bytes()).max().orElse(0);
  }

  static int scaled(int side, double scale) {
    return Math.max((int) Math.rint(side * scale), Math.min(side, SMALLEST_SCALED_SIDE));
  }

  static List<TimedStep> steps(String text) {
    return Arrays.stream(text.split(";")).map(TimedStep::new).toList();
  }

  TimedStep first() {
    return steps.get(0);
  }

  boolean isBasic() {
    return Kinds.isBasic(first());
  }

  /** Whether an integer image gives a 32-bit result. */
  boolean widens() {
    return Kinds.givesFloats(first()) && input.type().isInteger();
  }

  boolean is3D() {
    return steps.stream().anyMatch(step -> step.sizeZ() > 0);
  }

  /** False for a variant that is compared only with another of our own times. */
  boolean hasPeers() {
    return !leftOut.contains("all");
  }
}
