package gpufilters.cli;

import gpufilters.about.Version;
import gpufilters.cli.run.Format;
import gpufilters.options.FilterKind;
import gpufilters.options.Options;
import gpufilters.options.Parameter;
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
    for (FilterKind kind : FilterKind.values()) {
      root.addSubcommand(kind.shortName(), filter(kind));
    }
    root.addSubcommand(DEVICES, command(DEVICES, "Lists the devices, and which one auto picks."));
    root.usageMessage()
        .synopsisSubcommandLabel("COMMAND")
        .footer(
            "%nExamples:",
            example(FilterKind.MEDIAN, "raw/ filtered/"),
            example(FilterKind.GAUSSIAN, "in.zarr out.zarr"),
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
    parameters(kind).forEach(parameter -> command.addOption(option(parameter)));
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

  private static List<Parameter> parameters(FilterKind kind) {
    return kind.parameters().stream().filter(parameter -> !parameter.needsImageJ()).toList();
  }

  private static String flag(Parameter parameter) {
    return "--" + parameter.key().replace('_', '-');
  }

  private static OptionSpec option(Parameter parameter) {
    String help = parameter.help().replace("%", "%%");
    if (parameter.kind() == Parameter.Kind.SWITCH) {
      return toggle(flag(parameter), help);
    }
    if (!parameter.choices().isEmpty()) {
      help += " One of: " + String.join(", ", parameter.choices()) + ".";
    }
    if (!parameter.defaultText().isEmpty()) {
      help += " Default: " + parameter.defaultText() + ".";
    }
    return OptionSpec.builder(flag(parameter))
        .type(String.class)
        .paramLabel(parameter.kind().name())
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
    String flags =
        switch (kind) {
          case GAUSSIAN -> "--sigma 2 --sigma-z 1.5";
          case PERCENTILE -> "--radius 5 --percentile 25";
          case CONVOLVE -> "--mask '1 2 1; 2 4 2; 1 2 1' --normalize";
          case DOG -> "--sigma 1 --sigma2 3";
          case UNSHARP -> "--sigma 2 --weight 0.6";
          case CHAIN -> "--steps 'median radius=2; gaussian sigma=10 subtract'";
          default -> kind.hasWindow() ? "--radius 2" : "";
        };
    return "  gpu-filters " + kind.shortName() + " " + flags + " " + paths;
  }

  /** The checked options of a filter command. */
  static Options options(ParseResult command) {
    FilterKind kind = FilterKind.named(command.commandSpec().name());
    Options options = Options.of(kind);
    for (Parameter parameter : parameters(kind)) {
      OptionSpec given = command.matchedOption(flag(parameter));
      if (given != null) {
        Object value = given.getValue();
        options = options.with(parameter.key(), value.toString());
      }
    }
    return options.check();
  }
}
