package gpufilters.cli;

import gpufilters.FilterException;
import gpufilters.about.Version;
import gpufilters.cli.image.StatedAxes;
import gpufilters.cli.run.FileChoice;
import gpufilters.cli.run.Format;
import gpufilters.cli.run.Glob;
import gpufilters.cli.run.Names;
import gpufilters.filters.Filters;
import gpufilters.image.Axis;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import gpufilters.options.Options;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** The commands and their flags. A filter's flags are its macro keys, with dashes. */
final class Flags {
  static final String OVERWRITE = "--overwrite";
  static final String RESUME = "--resume";
  static final String SPARK = "--spark";
  static final String COMPRESS = "--compress";
  static final String DEVICES = "devices";
  static final String INFO = "info";
  private static final String AXES = "--axes";
  private static final String GLOB = "--glob";
  private static final String RECURSIVE = "--recursive";
  private static final String SEQUENCE = "--sequence";
  private static final String INPUT_HELP =
      "A " + Format.INPUTS + " image, or a folder of them. There may be several.";

  private static final int HELP_COLUMNS = 100;

  private Flags() {}

  static CommandSpec commands() {
    CommandSpec root = command("gpu-filters", "ImageJ's filters for files, folders and OME-Zarr.");
    for (FilterKind kind : Filters.all()) {
      root.addSubcommand(kind.shortName(), filter(kind));
    }
    root.addSubcommand(DEVICES, command(DEVICES, "Lists the devices, and which one auto picks."));
    CommandSpec info =
        command(INFO, "Prints the axes, type and scale of images, as they are read.");
    addReading(info);
    root.addSubcommand(INFO, info.addPositional(paths("INPUT...", INPUT_HELP)));
    root.usageMessage()
        .synopsisSubcommandLabel("COMMAND")
        .footer(
            "%nExamples:",
            example(Filters.MEDIAN, "raw/ filtered/"),
            example(Filters.GAUSSIAN, "in.zarr out.zarr"),
            "  gpu-filters info in.tif",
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
        text(SPARK, "MASTER", "Under spark-submit: filter Zarr to Zarr on this cluster."));
    command.addOption(toggle(COMPRESS, "Compress TIFF outputs, without loss."));
    addReading(command);
    command.addPositional(
        paths(
            "INPUT... OUTPUT",
            "INPUT: "
                + INPUT_HELP
                + " OUTPUT: A name ending in "
                + Format.ENDINGS
                + ", or a folder."));
    command
        .usageMessage()
        .abbreviateSynopsis(true)
        .footer(
            "%nExamples:",
            example(kind, "in.tif out.tif"), example(kind, "--resume raw/ filtered/"));
    return command;
  }

  private static void addReading(CommandSpec command) {
    command.addOption(
        text(AXES, "AXES", "What a TIFF's pages are, the slowest first: tyx, or t,z=5,c=2."));
    command.addOption(text(GLOB, "PATTERN", "Take only such names from a folder: '*_ch1.tif'."));
    command.addOption(toggle(RECURSIVE, "Also search subfolders. The outputs keep the tree."));
    command.addOption(
        text(SEQUENCE, "AXIS", "Read a folder's numbered files as one stack along z or t."));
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
    return text(flag(key), key.kind().name(), help);
  }

  private static OptionSpec text(String flag, String label, String help) {
    return OptionSpec.builder(flag).type(String.class).paramLabel(label).description(help).build();
  }

  private static OptionSpec toggle(String flag, String help) {
    return OptionSpec.builder(flag).type(boolean.class).description(help).build();
  }

  /** Flags may stand between them. */
  private static PositionalParamSpec paths(String label, String help) {
    return PositionalParamSpec.builder()
        .index("0..*")
        .arity("1")
        .required(true)
        .type(String[].class)
        .paramLabel(label)
        .hideParamSyntax(true)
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

  static List<Path> paths(ParseResult command) {
    List<String> names = List.of(command.matchedPositionalValue(0, new String[0]));
    if (names.contains("")) {
      throw new FilterException("A path is empty. For the current folder, give a dot.");
    }
    return names.stream().map(Names::path).toList();
  }

  /** Checks the flags that say how these inputs are read. */
  static FileChoice selection(ParseResult command, List<Path> inputs) {
    FileChoice selection =
        FileChoice.of(
            inputs,
            given(command, GLOB).map(Glob::parse).orElse(Glob.ALL),
            command.matchedOptionValue(RECURSIVE, false),
            given(command, SEQUENCE).map(Flags::axis),
            given(command, AXES).map(StatedAxes::parse).orElse(StatedAxes.NONE));
    if (selection.folders().isEmpty()
        && (selection.recursive() || command.hasMatchedOption(GLOB))) {
      throw new FilterException(GLOB + " and " + RECURSIVE + " need a folder as INPUT.");
    }
    if (selection.glob().hasFolders() && !selection.recursive()) {
      throw new FilterException(
          "A "
              + GLOB
              + " with a slash is matched with the path below INPUT, and needs "
              + RECURSIVE
              + ".");
    }
    return selection;
  }

  private static Optional<String> given(ParseResult command, String flag) {
    return Optional.ofNullable(command.matchedOptionValue(flag, (String) null));
  }

  private static Axis axis(String text) {
    if (!text.strip().matches("[ztZT]")) {
      throw new FilterException(SEQUENCE + " takes z or t, not \"" + text + "\".");
    }
    return Axis.valueOf(text.strip().toUpperCase(Locale.ROOT));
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
