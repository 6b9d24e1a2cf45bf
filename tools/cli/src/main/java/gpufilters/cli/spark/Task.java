package gpufilters.cli.spark;

import gpufilters.cli.image.Extremes;
import gpufilters.cli.image.Grid;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.run.Filtering;
import gpufilters.cli.zarr.ZarrImage;
import gpufilters.cli.zarr.ZarrWriter;
import gpufilters.device.DeviceReport;
import gpufilters.engine.Monitor;
import gpufilters.filters.Filters;
import gpufilters.filters.Recipe;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.resource.ResourceInformation;

/**
 * All that an executor needs to write its share of one level.
 *
 * @param tasks how many share the parts
 */
record Task(
    String filter, String options, String input, String output, int level, Grid parts, int tasks)
    implements Function<Integer, Task.Report> {

  /** What tasks tell the driver. The extremes are null where none are measured. */
  record Report(Set<String> engines, Set<String> notices, Extremes extremes)
      implements Serializable {
    Report and(Report other) {
      engines.addAll(other.engines);
      notices.addAll(other.notices);
      if (extremes != null) {
        extremes.add(other.extremes);
      }
      return this;
    }
  }

  @Override
  public Report call(Integer number) throws IOException {
    Options parsed = Options.parse(Filters.named(filter), options);
    String device =
        level == 0 ? device(TaskContext.get().resourcesJMap(), parsed.given(Keys.DEVICE)) : null;
    Set<String> notices = new ConcurrentSkipListSet<>();
    Monitor monitor = Monitor.noticing(notices::add);
    try (ImageFile image = new ZarrImage(Path.of(input))) {
      Filtering filtering =
          new Filtering(
              image, new Recipe(parsed.with(Keys.DEVICE, device)), monitor, Optional.empty());
      ZarrWriter writer = new ZarrWriter(Path.of(output), filtering.output());
      long count = parts.count();
      for (long i = count * number / tasks; i < count * (number + 1) / tasks; i++) {
        writer.writePart(level, parts.cell(i));
      }
      return new Report(filtering.engines(), notices, filtering.output().extremes().orElse(null));
    }
  }

  /** The GPU that Spark assigned; without one the device that was asked for, or else Java. */
  static String device(Map<String, ResourceInformation> resources, String requested) {
    ResourceInformation gpus = resources.get("gpu");
    if (gpus == null || gpus.addresses().length == 0) {
      return requested == null ? "java" : requested;
    }
    String address = gpus.addresses()[0];
    return address.matches("\\d{1,4}") ? DeviceReport.gpuKey(Integer.parseInt(address)) : address;
  }
}
