package gpufilters.cli;

import gpufilters.about.Version;
import gpufilters.cli.run.Format;
import gpufilters.filters.Filters;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Options;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** The commands and their flags. A filter's flags are its macro keys, with dashes. */
final class Flags {
  static final String OVERWRITE = "--overwrite";
  static final String RESUME = "--resume";
  static final String SPARK = "--spark";
  static final String DEVICES = "devices";

  private static final int HELP_COLUMNS = 100;

  private Flags() {}

  static CommandSpec commands() {
    CommandSpec root = command("gpu-filters", "ImageJ's filters for files, folders and OME-Zarr.");
    for (FilterKind kind : Filters.all()) {
      root.addSubcommand(kind.shortName(), filter(kind));
    }
    root.addSubcommand(DEVICES, command(DEVICES, "Lists the devices, and which one auto picks."));
    root.usageMessage()
        .synopsisSubcommandLabel("COMMAND")
        .footer(
            "%nExamples:",
            example(Filters.MEDIAN, "raw/ filtered/"),
            example(Filters.GAUSSIAN, "in.zarr out.zarr"),
            "  gpu-filters median --help",
            "%nExit codes: 0 done, 1 failed, 2 wrong usage.");
    return root;
  }

  private static CommandSpec command(String name, String description) {
    CommandSpec command = CommandSpec.create().name(name).mixinStandardHelpOptions(true);
    command.version("GPU Filters " + Version.NUMBER);
    command.usageMessage().description(description).sortOptions(false).width(HELP_COLUMNS);
    return command;
  }

  private static CommandSpec filter(FilterKind kind) {
    CommandSpec command = command(kind.shortName(), kind.help());
    keys(kind).forEach(key -> command.addOption(option(key)));
    command.addOption(toggle(OVERWRITE, "Replace outputs that exist."));
    command.addOption(toggle(RESUME, "Skip the images of a folder that are finished."));
    command.addOption(
        OptionSpec.builder(SPARK)
            .type(String.class)
            .paramLabel("MASTER")
            .description("Under spark-submit: filter Zarr to Zarr on this cluster.")
            .build());
    command.addPositional(
        path(0, "INPUT", "A TIFF, PNG, JPEG, PGM, PPM or OME-Zarr image, or a folder of them."));
    command.addPositional(
        path(1, "OUTPUT", "A name ending in " + Format.ENDINGS + ", or a folder."));
    command
        .usageMessage()
        .abbreviateSynopsis(true)
        .footer(
            "%nExamples:",
            example(kind, "in.tif out.tif"), example(kind, "--resume raw/ filtered/"));
    return command;
  }

  private static List<Key<?>> keys(FilterKind kind) {
    return kind.keys().stream().filter(key -> !key.is(Key.Trait.NEEDS_IMAGEJ)).toList();
  }

  private static String flag(Key<?> key) {
    return "--" + key.name().replace('_', '-');
  }

  private static OptionSpec option(Key<?> key) {
    String help = key.help().replace("%", "%%");
    if (key.kind() == Key.Kind.SWITCH) {
      return toggle(flag(key), help);
    }
    if (!key.choices().isEmpty()) {
      help += " One of: " + String.join(", ", key.choices()) + ".";
    }
    if (!key.defaultText().isEmpty()) {
      help += " Default: " + key.defaultText() + ".";
    }
    return OptionSpec.builder(flag(key))
        .type(String.class)
        .paramLabel(key.kind().name())
        .description(help)
        .build();
  }

  private static OptionSpec toggle(String flag, String help) {
    return OptionSpec.builder(flag).type(boolean.class).description(help).build();
  }

  private static PositionalParamSpec path(int index, String label, String help) {
    return PositionalParamSpec.builder()
        .index(Integer.toString(index))
        .arity("1")
        .required(true)
        .type(String.class)
        .paramLabel(label)
        .description(help)
        .build();
  }

  private static String example(FilterKind kind, String paths) {
    Options options = Options.parse(kind, kind.example());
    StringBuilder line = new StringBuilder("  gpu-filters " + kind.shortName() + " ");
    for (Key<?> key : keys(kind).stream().filter(options::has).toList()) {
      String value =
          options.text(key).contains(" ") ? "'" + options.text(key) + "'" : options.text(key);
      line.append(flag(key)).append(key.kind() == Key.Kind.SWITCH ? " " : " " + value + " ");
    }
    return line + paths;
  }

  /** The checked options of a filter command. */
  static Options options(ParseResult command) {
    FilterKind kind = Filters.named(command.commandSpec().name());
    Options options = Options.of(kind);
    for (Key<?> key : keys(kind)) {
      OptionSpec given = command.matchedOption(flag(key));
      if (given != null) {
        Object value = given.getValue();
        options = options.withText(key, value.toString());
      }
    }
    return options.check();
  }
}
