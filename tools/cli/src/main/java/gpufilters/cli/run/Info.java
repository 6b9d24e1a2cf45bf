package gpufilters.cli.run;

import gpufilters.cli.image.Acquisition;
import gpufilters.cli.image.Channel;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Scale;
import gpufilters.cli.image.StoredType;
import gpufilters.image.Axis;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The command info: what is read from an input's headers. */
public final class Info {
  private static final MathContext DIGITS = new MathContext(7);

  private Info() {}

  /** Tells whether every input could be read. */
  public static boolean run(FileChoice selection, Console console) throws IOException {
    boolean all = true;
    for (InputFiles input : Search.inputs(selection, Optional.empty(), console)) {
      try {
        Acquisition images = input.read(selection.axes());
        for (int i = 0; i < images.size(); i++) {
          try (ImageFile image = images.open(i)) {
            console.say(input.path() + (images.size() == 1 ? "" : ", " + images.label(i)));
            lines(image).forEach(line -> console.say("  " + line));
          }
        }
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        console.fail(input.path(), e);
        all = false;
      }
    }
    return all;
  }

  private static List<String> lines(ImageFile image) {
    ImageInfo info = image.info();
    StoredType filtered = StoredType.of(info);
    List<String> lines = new ArrayList<>();
    lines.add("axes: " + info.sizes());
    lines.add(
        ("type: " + image.storedType().label() + (info.rgb() ? ", RGB" : ""))
            + (image.storedType() == filtered ? "" : ", filtered as " + filtered.label())
            + (image.hasInvertedLut() ? ", inverted LUT" : ""));
    lines.add("scale: " + scale(info));
    if (info.channels().stream().anyMatch(channel -> !channel.name().isEmpty()) && !info.rgb()) {
      lines.add(
          "channels: "
              + info.channels().stream().map(Channel::name).collect(Collectors.joining(", ")));
    }
    image.remarks().all().forEach(remark -> lines.add("note: " + remark));
    return lines;
  }

  private static String scale(ImageInfo info) {
    StringJoiner steps = new StringJoiner(", ").setEmptyValue("none");
    for (Axis axis : info.axes()) {
      double step = info.step(axis);
      Optional<String> unit = Scale.unitName(info, axis);
      if (Scale.isStep(step) && (unit.isPresent() || step != 1)) {
        String number = new BigDecimal(step, DIGITS).stripTrailingZeros().toPlainString();
        steps.add(
            axis.name().toLowerCase(Locale.ROOT)
                + "="
                + number
                + unit.map(name -> " " + name).orElse(""));
      }
    }
    return steps.toString();
  }
}
