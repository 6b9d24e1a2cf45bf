package gpufilters.cli.spark;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.cli.Child;
import gpufilters.cli.Folders;
import gpufilters.cli.Noise;
import gpufilters.cli.Outcome;
import gpufilters.cli.image.Channel;
import gpufilters.image.Block;
import gpufilters.image.Region;
import ij.measure.Calibration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("system")
class SparkIT {
  /** Has a halo across shards on every axis, and a coarse grid that is tied to the image. */
  private static final String FILTER = "chain --border wrap --steps";

  private static final String STEPS = "median radius=2 radius_z=1; gaussian sigma=12 sigma_z=2";

  @TempDir static Path folder;
  private static Cluster cluster;

  @BeforeAll
  static void startCluster() throws Exception {
    cluster = new Cluster(folder.resolve("spark"));
    cluster.start();
  }

  @AfterAll
  static void stopCluster() throws IOException {
    cluster.close();
  }

  @Tag("conda")
  @Test
  void givesOneMachinesPixelsThoughAnExecutorIsKilled() throws Exception {
    Path input = folder.resolve("in [1].zarr");
    Child.python("zarr_peer.py", "write-large", input);
    Path output = folder.resolve("cluster.zarr");
    Outcome outcome;
    try (Child driver =
        cluster.submit(FILTER, STEPS, "--device", "outranked by Spark", input, output)) {
      driver.until(() -> driver.printed().contains("(4/"));
      // A stopped driver hands out no more tasks, so the job cannot end meanwhile.
      signal("STOP", driver);
      List<ProcessHandle> first = cluster.executors().toList();
      assertThat(first).hasSize(2);
      first.get(0).destroyForcibly();
      driver.until(() -> cluster.executors().anyMatch(executor -> !first.contains(executor)));
      assertThat(output).doesNotExist();
      assertThat(Folders.draftOf(output).resolve("zarr.json")).doesNotExist();
      signal("CONT", driver);
      outcome = driver.await().succeeded();
    }
    assertThat(outcome.out()).contains("Filtered 1 image", "Java");

    Path local = folder.resolve("local.zarr");
    Outcome.of(FILTER, STEPS, "--device", "java", input, local).succeeded();
    assertThat(files(output)).isEqualTo(files(local));
    assertThat(Child.python("zarr_peer.py", "compare", output, local)).isEqualTo("3");
  }

  @Test
  void aDamagedChunkFailsTheRunAndLeavesNoOutput() throws Exception {
    Path damaged = Noise.write(folder.resolve("damaged.zarr"), 1, 20, 30);
    Files.writeString(damaged.resolve("0/0/0"), "no chunk");
    Path output = folder.resolve("failed.zarr");
    try (Child driver = cluster.submit("median", damaged, output)) {
      Outcome outcome = driver.await();
      assertThat(outcome.code()).isOne();
      assertThat(outcome.err()).contains("gpu-filters: " + damaged + ": The file ");
    }
    assertThat(Folders.names(folder)).noneMatch(name -> name.startsWith("failed"));
  }

  @Test
  void replacesNoMoreThanOneMachineDoes() throws Exception {
    Path input = Noise.write(folder.resolve("plain.zarr"), 1, 20, 30);
    Path output = Noise.write(folder.resolve("kept.zarr"), 1, 20, 30);
    Path mask = Files.writeString(output.resolve("mask.txt"), "1 2 1");
    Map<Path, String> before = Folders.contents(output);
    try (Child driver = cluster.submit("convolve --overwrite --mask-file", mask, input, output)) {
      Outcome outcome = driver.await();
      assertThat(outcome.code()).isOne();
      assertThat(outcome.err()).contains("holds the input " + mask);
    }
    assertThat(Folders.contents(output)).isEqualTo(before);
  }

  @Test
  void measuresTheDisplayRangeAcrossTasks() throws Exception {
    Channel shown = new Channel("", Channel.WHITE, 100, 200);
    Path input =
        Noise.write(
            folder.resolve("shown.zarr"),
            Region.ofSize(30, 20, 3, 2, 1),
            new Calibration(),
            shown,
            shown);
    Path output = folder.resolve("difference.zarr");
    try (Child driver = cluster.submit("dog", input, output)) {
      driver.await().succeeded();
    }
    Path local = folder.resolve("local difference.zarr");
    Outcome.of("dog --device java", input, local).succeeded();
    assertThat(Noise.infoOf(output).channels())
        .isEqualTo(Noise.infoOf(local).channels())
        .doesNotContain(shown);
  }

  @Test
  void projectsSomeChannelsAsOneMachineDoes() throws Exception {
    Path input =
        Noise.write(
            folder.resolve("deep.zarr"), Region.ofSize(300, 270, 17, 2, 1), new Calibration());
    String words = "chain --channels 2 --project mean --device java --steps";
    String steps = "chain steps=[box radius_z=1] divide";
    try (Child driver = cluster.submit(words, steps, input, folder.resolve("flat.zarr"))) {
      driver.await().succeeded();
    }
    Outcome.of(words, steps, input, folder.resolve("flat.tif")).succeeded();
    Block found = Noise.readAll(folder.resolve("flat.zarr"));
    assertThat(found).isEqualTo(Noise.readAll(folder.resolve("flat.tif")));
    assertThat(found.bounds()).isEqualTo(Region.ofSize(300, 270, 1, 2, 1));
  }

  /** Each step reads across the tasks' edges, and the ball's grid is the image's. */
  @Test
  void backgroundsAndDerivativesAreOneMachines() throws Exception {
    Path input = Noise.write(folder.resolve("wide.zarr"), 2, 1100, 1300);
    String steps =
        "background rolling=35; mean; outliers; closing; opening; tophat radius=9; variance; edges;"
            + " log sigma_z=1; gradient; hessian sigma_z=1";
    String words = "chain --device java --steps";
    try (Child driver = cluster.submit(words, steps, input, folder.resolve("features.zarr"))) {
      assertThat(driver.await().succeeded().err()).contains("(2/");
    }
    Outcome.of(words, steps, input, folder.resolve("features.tif")).succeeded();
    assertThat(Noise.readAll(folder.resolve("features.zarr")))
        .isEqualTo(Noise.readAll(folder.resolve("features.tif")));
  }

  private static void signal(String name, Child child) throws Exception {
    Child.run(new ProcessBuilder("sh", "-c", "kill -" + name + " " + child.process().pid()))
        .succeeded();
  }

  private static List<Path> files(Path store) throws IOException {
    try (Stream<Path> all = Files.walk(store)) {
      return all.map(store::relativize).sorted().toList();
    }
  }
}
