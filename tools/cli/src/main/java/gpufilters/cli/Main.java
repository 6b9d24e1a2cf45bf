package gpufilters.cli;

import gpufilters.FilterException;
import gpufilters.cli.run.Batch;
import gpufilters.cli.run.Console;
import gpufilters.cli.run.FileChoice;
import gpufilters.cli.run.Folder;
import gpufilters.cli.run.Format;
import gpufilters.cli.run.Info;
import gpufilters.cli.run.Request;
import gpufilters.cli.spark.SparkDriver;
import gpufilters.cli.zarr.StoreFiles;
import gpufilters.cli.zarr.StoreWriter;
import gpufilters.device.DeviceReport;
import gpufilters.options.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. It exits with 0, with 1 if anything failed, or with 2 for wrong usage. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    int code = run(commandLine(), isTerminal(), WindowsArguments.or(args));
    // Success is a plain return, because spark-submit runs this inside a program of its own.
    if (code != ExitCode.OK) {
      System.exit(code);
    }
  }

  static CommandLine commandLine() {
    return new CommandLine(Flags.commands())
        .setExpandAtFiles(false)
        .setPosixClusteredShortOptionsAllowed(false);
  }

  /** From Java 22 to 24 there is a console even when the output goes to a file. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal() {
    Object console = System.console();
    try {
      return console != null
          && (Boolean) console.getClass().getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }

  static int run(CommandLine line, boolean terminal, String... args) {
    Console console = new Console(line.getOut(), line.getErr(), terminal);
    try {
      ParseResult parsed = line.parseArgs(args);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return ExitCode.OK;
      }
      if (!parsed.hasSubcommand()) {
        line.usage(line.getErr());
        return ExitCode.USAGE;
      }
      if (parsed.subcommand().commandSpec().name().equals(Flags.DEVICES)) {
        console.say(DeviceReport.text().stripTrailing());
        return ExitCode.OK;
      }
      boolean info = parsed.subcommand().commandSpec().name().equals(Flags.INFO);
      boolean worked =
          info ? info(parsed.subcommand(), console) : filter(parsed.subcommand(), console);
      return worked ? ExitCode.OK : ExitCode.SOFTWARE;
    } catch (ParameterException e) {
      console.complain(e.getMessage());
      UnmatchedArgumentException.printSuggestions(e, line.getErr());
      line.getErr()
          .println("See: " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
      line.getErr().flush();
      return ExitCode.USAGE;
    }
  }

  private static boolean info(ParseResult command, Console console) {
    List<Path> inputs = checked(command, () -> Flags.paths(command));
    if (!allExist(inputs, console)) {
      return false;
    }
    FileChoice selection = checked(command, () -> Flags.selection(command, inputs));
    try {
      return Info.run(selection, console);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      console.fail(selection.first(), e);
      return false;
    }
  }

  private static boolean filter(ParseResult command, Console console) {
    String master = command.matchedOptionValue(Flags.SPARK, null);
    List<Path> paths = checked(command, () -> Flags.paths(command));
    if (paths.size() < 2) {
      throw new ParameterException(
          command.commandSpec().commandLine(), "Missing required parameter: 'OUTPUT'");
    }
    Options options = checked(command, () -> Flags.options(command));
    List<Path> inputs = paths.subList(0, paths.size() - 1);
    if (!allExist(inputs, console)) {
      return false;
    }
    Request request =
        checked(
            command,
            () ->
                checkPaths(
                    Request.of(
                        options,
                        Flags.selection(command, inputs),
                        paths.get(inputs.size()),
                        command.matchedOptionValue(Flags.OVERWRITE, false),
                        command.matchedOptionValue(Flags.RESUME, false),
                        command.matchedOptionValue(Flags.COMPRESS, false)),
                    master != null));
    try {
      if (master != null) {
        requireSpark();
        return Batch.runOne(request, console, new SparkDriver(request, master, console));
      }
      return request.isBatch()
          ? Folder.run(request, console)
          : Batch.runOne(request, console, StoreWriter.Writing.HERE);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      console.fail(request.selection().first(), e);
      return false;
    }
  }

  /** What fails here is wrong usage. */
  private static <T> T checked(ParseResult command, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (FilterException | InvalidPathException e) {
      throw new ParameterException(command.commandSpec().commandLine(), e.getMessage(), e);
    }
  }

  private static boolean allExist(List<Path> inputs, Console console) {
    List<Path> missing = inputs.stream().filter(input -> !Files.exists(input)).toList();
    for (Path input : missing) {
      console.complain(input + " does not exist." + hint(input.toString()));
    }
    return missing.isEmpty();
  }

  private static String hint(String missing) {
    if (!missing.equals(missing.strip())) {
      return " The name begins or ends with a space or a line end, as from a list saved on Windows.";
    }
    return missing.matches("(?s).*[*?].*") ? " For a pattern, name the folder and add --glob." : "";
  }

  private static Request checkPaths(Request request, boolean spark) {
    FileChoice selection = request.selection();
    Path output = request.output();
    boolean isFolder = FileChoice.isFolder(output);
    Format format = isFolder ? null : Format.named(output).orElse(null);
    boolean oneStore =
        selection.isSingle()
            && selection.sequence().isEmpty()
            && StoreFiles.isZarr(selection.first());
    if (spark && !(oneStore && (isFolder || format == Format.ZARR))) {
      throw new FilterException(
          Flags.SPARK + " needs an OME-Zarr input and an output ending in .zarr.");
    }
    if (request.isBatch()) {
      if (format != null) {
        throw new FilterException(
            "INPUT is a folder or several files, whose images are filtered one by one, so OUTPUT must be a folder."
                + (selection.sequence().isEmpty()
                    ? " To read them as one stack, add --sequence z or t."
                    : ""));
      }
    } else if (format == null && !isFolder) {
      throw new FilterException(
          "OUTPUT must end in " + Format.ENDINGS + ", or be a folder that exists.");
    } else if (request.resume()) {
      throw new FilterException(Flags.RESUME + " is for a folder of images.");
    } else if (request.compress() && (isFolder ? oneStore : !format.isTiff())) {
      throw new FilterException(Flags.COMPRESS + " is for TIFF outputs. Leave it out.");
    }
    return request;
  }

  private static void requireSpark() {
    if (Main.class.getResource("/org/apache/spark/SparkConf.class") == null) {
      throw new FilterException(
          "Spark is not part of this program. Start it with spark-submit: see docs/cluster.md.");
    }
  }
}
