package gpufilters.cli.spark;

import gpufilters.FilterException;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.run.Batch;
import gpufilters.cli.run.Console;
import gpufilters.cli.run.Draft;
import gpufilters.cli.run.Filtering;
import gpufilters.cli.run.Guard;
import gpufilters.cli.run.Request;
import gpufilters.cli.zarr.ZarrImage;
import gpufilters.cli.zarr.ZarrWriter;
import gpufilters.options.Options;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;

/** Filters an OME-Zarr image on a cluster. The driver reads and writes nothing but metadata. */
public final class SparkDriver {
  private static final long PART_BYTES = 256L << 20;

  /** A small image is still cut into so many parts, if it has the chunks. */
  private static final int MIN_PARTS = 64;

  /** Beyond this, a task takes several parts, so that the scheduler keeps up. */
  private static final int MAX_TASKS = 100_000;

  private SparkDriver() {}

  public static void run(Request request, String master, Console console) throws IOException {
    long start = System.nanoTime();
    try (ImageFile input = new ZarrImage(request.input())) {
      Filtering filtering =
          new Filtering(input, request.recipe(), console.monitor(0), Optional.empty());
      long partBytes = Math.min(PART_BYTES, filtering.output().info().bytes() / MIN_PARTS);
      SparkConf settings = new SparkConf().setMaster(master).setAppName("GPU Filters");
      Guard guard = new Guard(request, List.of(request.input()));
      try (Draft draft = Draft.begin(guard, request.input(), request.outputOf(request.input()))) {
        ZarrWriter writer = new ZarrWriter(draft.path(), filtering.output());
        writer.begin();
        try (JavaSparkContext spark = new JavaSparkContext(settings)) {
          for (int level = 0; level < writer.levels(); level++) {
            Task task = task(request, draft, level, writer.parts(level, partBytes));
            Task.Report report = runLevel(spark, task);
            filtering.engines().addAll(report.engines());
            report.notices().forEach(console::notice);
            filtering.output().extremes().ifPresent(extremes -> extremes.add(report.extremes()));
          }
        } catch (Exception e) {
          throw explained(e);
        }
        writer.finish();
        draft.publish();
      }
      Batch.noticeExtras(request.input(), console);
      Batch.summarize(console, 1, start, filtering.engines());
    }
  }

  private static Task task(Request request, Draft draft, int level, Grid parts) {
    Options options = request.recipe().selfContained();
    return new Task(
        options.kind().shortName(),
        options.toText(),
        request.input().toAbsolutePath().toString(),
        draft.path().toAbsolutePath().toString(),
        level,
        parts,
        (int) Math.min(parts.count(), MAX_TASKS));
  }

  private static Task.Report runLevel(JavaSparkContext spark, Task task) {
    List<Integer> numbers = IntStream.range(0, task.tasks()).boxed().toList();
    return spark.parallelize(numbers, numbers.size()).map(task).reduce(Task.Report::and);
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
