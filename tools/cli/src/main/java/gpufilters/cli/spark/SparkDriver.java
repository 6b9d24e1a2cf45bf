package gpufilters.cli.spark;

import gpufilters.FilterException;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.Output;
import gpufilters.cli.run.Console;
import gpufilters.cli.run.Request;
import gpufilters.cli.zarr.StoreWriter;
import gpufilters.cli.zarr.ZarrImage;
import gpufilters.cli.zarr.ZarrWriter;
import gpufilters.options.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;

/** Filters an OME-Zarr image on a cluster. The driver reads and writes nothing but metadata. */
public record SparkDriver(Request request, String master, Console console)
    implements StoreWriter.Writing {
  private static final long PART_BYTES = 256L << 20;

  /** A small image is still cut into so many parts, if it has the chunks. */
  private static final int MIN_PARTS = 64;

  /** Beyond this, a task takes several parts, so that the scheduler keeps up. */
  private static final int MAX_TASKS = 100_000;

  @Override
  public void write(Path draft, Output output) throws IOException {
    Path input = ((ZarrImage) output.input()).root();
    ZarrWriter writer = new ZarrWriter(draft, output);
    List<Grid> parts = writer.parts(Math.min(PART_BYTES, output.info().bytes() / MIN_PARTS));
    writer.begin();
    SparkConf settings = new SparkConf().setMaster(master).setAppName("GPU Filters");
    try (JavaSparkContext spark = new JavaSparkContext(settings)) {
      for (int level = 0; level < parts.size(); level++) {
        Task.Report report = runLevel(spark, input, draft, level, parts.get(level));
        output.producer().engines().addAll(report.engines());
        report.notices().forEach(console::notice);
        output.extremes().ifPresent(extremes -> extremes.add(report.extremes()));
      }
    } catch (Exception e) {
      throw explained(e);
    }
    writer.finish();
  }

  private Task.Report runLevel(
      JavaSparkContext spark, Path image, Path draft, int level, Grid parts) {
    Options options = request.recipe().selfContained();
    String input = image.toAbsolutePath().toString();
    String output = draft.toAbsolutePath().toString();
    int tasks = (int) Math.min(parts.count(), MAX_TASKS);
    Task task =
        new Task(options.kind().shortName(), options.toText(), input, output, level, parts, tasks);
    List<Integer> numbers = IntStream.range(0, tasks).boxed().toList();
    return spark.parallelize(numbers, tasks).map(task).reduce(Task.Report::and);
  }

  /** Spark throws checked exceptions that it does not declare, with a stack trace as their text. */
  private static RuntimeException explained(Exception failure) {
    if (failure.getCause() instanceof FilterException ours) {
      return ours;
    }
    String text = failure instanceof SparkException ? failure.getMessage() : failure.toString();
    return new FilterException("Spark failed: " + text.lines().findFirst().orElse(""), failure);
  }
}
