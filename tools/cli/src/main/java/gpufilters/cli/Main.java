package gpufilters.cli;

import gpufilters.FilterException;
import gpufilters.cli.run.Batch;
import gpufilters.cli.run.Console;
import gpufilters.cli.run.Folder;
import gpufilters.cli.run.Format;
import gpufilters.cli.run.Names;
import gpufilters.cli.run.Request;
import gpufilters.cli.spark.SparkDriver;
import gpufilters.cli.zarr.StoreFiles;
import gpufilters.device.DeviceReport;
import gpufilters.options.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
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
    int code = run(commandLine(), isTerminal(), args);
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
      return filter(parsed.subcommand(), console) ? ExitCode.OK : ExitCode.SOFTWARE;
    } catch (ParameterException e) {
      console.complain(e.getMessage());
      UnmatchedArgumentException.printSuggestions(e, line.getErr());
      line.getErr()
          .println("See: " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
      line.getErr().flush();
      return ExitCode.USAGE;
    }
  }

  private static boolean filter(ParseResult command, Console console) {
    String master = command.matchedOptionValue(Flags.SPARK, null);
    Request request;
    try {
      Options options = Flags.options(command);
      Path input = path(command, 0);
      if (!Files.exists(input)) {
        console.complain(input + " does not exist.");
        return false;
      }
      request =
          Request.of(
              options,
              input,
              path(command, 1),
              command.matchedOptionValue(Flags.OVERWRITE, false),
              command.matchedOptionValue(Flags.RESUME, false));
      checkPaths(request, master != null);
    } catch (FilterException | InvalidPathException e) {
      throw new ParameterException(command.commandSpec().commandLine(), e.getMessage(), e);
    }

    Path input = request.input();
    try {
      if (master != null) {
        requireSpark();
        return Batch.runOne(request, console, new SparkDriver(request, master, console));
      }
      return Folder.isFolder(input)
          ? Folder.run(request, console)
          : Batch.runOne(request, console, Batch.Writing.HERE);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      console.fail(input, e);
      return false;
    }
  }

  private static Path path(ParseResult command, int index) {
    return Names.path(command.matchedPositionalValue(index, ""));
  }

  private static void checkPaths(Request request, boolean spark) {
    Path input = request.input();
    Path output = Folder.isFolder(input) ? request.output() : request.outputOf(input);
    Format format = Format.named(output).orElse(null);
    if (spark && (!StoreFiles.isZarr(input) || format != Format.ZARR)) {
      throw new FilterException(
          Flags.SPARK + " needs an OME-Zarr input and an output ending in .zarr.");
    }
    if (Folder.isFolder(input)) {
      if (format != null && !Folder.isFolder(output)) {
        throw new FilterException(
            "INPUT is a folder, whose images are filtered one by one, so OUTPUT must be a folder.");
      }
    } else if (format == null) {
      throw new FilterException(
          "OUTPUT must end in " + Format.ENDINGS + ", or be a folder that exists.");
    } else if (request.resume()) {
      throw new FilterException(Flags.RESUME + " is for a folder of images.");
    }
  }

  private static void requireSpark() {
    if (Main.class.getResource("/org/apache/spark/SparkConf.class") == null) {
      throw new FilterException(
          "Spark is not part of this program. Start it with spark-submit: see docs/cluster.md.");
    }
  }
}
