package gpufilters.cli;

import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.Output;
import gpufilters.cli.image.Producer;
import gpufilters.cli.image.StatedAxes;
import gpufilters.cli.run.Draft;
import gpufilters.cli.run.FileChoice;
import gpufilters.cli.run.Format;
import gpufilters.cli.run.Glob;
import gpufilters.cli.run.Guard;
import gpufilters.cli.run.InputFiles;
import gpufilters.cli.run.Request;
import gpufilters.engine.Parallel;
import gpufilters.filters.Filters;
import gpufilters.image.Block;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.options.Options;
import ij.io.Opener;
import ij.plugin.filter.RankFilters;
import ij.process.ImageProcessor;
import ij.util.ThreadUtil;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Times a folder beside reading and writing alone, and the Zarr blocks that a cluster's tasks are.
 * It makes its own files, and checks the results. docs/command-line.md has the command.
 */
public final class Timing {
  private static final int SIDE = 2048;
  private static final int RUNS = 3;
  private static final int BLOCK_SIDE = 512;

  private final Path folder;
  private final String device;

  private Timing(Path folder, String device) {
    this.folder = folder;
    this.device = device;
  }

  /** Takes a scratch folder, a device and perhaps a number of planes. */
  public static void main(String[] args) throws IOException {
    Timing timing = new Timing(Files.createTempDirectory(Path.of(args[0]), "timing"), args[1]);
    try {
      timing.timeFolder(args.length > 2 ? Integer.parseInt(args[2]) : 200);
      timing.timeBlock();
    } finally {
      // ImageJ's filter threads would keep the JVM alive.
      ThreadUtil.threadPoolExecutor.shutdown();
      delete(timing.folder);
    }
  }

  private void timeFolder(int planes) throws IOException {
    Path in = Files.createDirectory(folder.resolve("in"));
    Path out = folder.resolve("out");
    each(planes, i -> writeCameraNoise(in.resolve(i + ".tif"), 1, SIDE, i));
    Time alone =
        time(
            out,
            () -> {
              Files.createDirectory(out);
              each(planes, i -> copy(in.resolve(i + ".tif"), out.resolve(i + ".tif")));
            });
    Time copied =
        time(
            out,
            () -> {
              Files.createDirectory(out);
              each(planes, i -> Files.copy(in.resolve(i + ".tif"), out.resolve(i + ".tif")));
            });
    Time filtered = time(out, () -> filter("median --radius 2 --device", device, in, out));
    for (int i : new int[] {0, planes / 2, planes - 1}) {
      ImageProcessor expected =
          new Opener().openImage(in.resolve(i + ".tif").toString()).getProcessor();
      new RankFilters().rank(expected, 2, RankFilters.MEDIAN);
      Block found = Noise.readAll(out.resolve(i + ".tif"));
      check(found.pixels().equals(ShortBuffer.wrap((short[]) expected.getPixels())), "ImageJ's");
    }
    System.out.printf(
        Locale.ROOT,
        "%d planes of %dx%d, 16-bit, median of %d runs after a warm-up%n"
            + "  bare file copies, not synced %s%n"
            + "  reading and writing alone    %s%n"
            + "  with the median of radius 2  %s: %.2fx%n",
        planes,
        SIDE,
        SIDE,
        RUNS,
        copied,
        alone,
        filtered,
        filtered.seconds() / alone.seconds());
    delete(in);
    delete(out);
  }

  private void timeBlock() throws IOException {
    Path in = folder.resolve("in.zarr");
    Path out = folder.resolve("out.zarr");
    Path reference = folder.resolve("reference.zarr");
    writeCameraNoise(in, BLOCK_SIDE, BLOCK_SIDE, 0);
    double megabytes = 2e-6 * BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE;
    System.out.printf(
        Locale.ROOT, "A Zarr block of %d^3, 16-bit, Zstd, %.0f MB%n", BLOCK_SIDE, megabytes);
    for (String filter :
        List.of("gaussian --sigma 2 --sigma-z 2", "median --radius 2 --radius-z 2")) {
      Time time = time(out, () -> filter(filter + " --device", device, in, out));
      System.out.printf(
          Locale.ROOT, "  %s: %s, %.0f MB/s%n", filter, time, megabytes / time.seconds());
      if (!device.equals("java")) {
        long start = System.nanoTime();
        filter(filter + " --overwrite --device java", in, reference);
        System.out.printf(
            Locale.ROOT,
            "    once in Java: %.0f MB/s%n",
            megabytes * 1e9 / (System.nanoTime() - start));
        check(Noise.readAll(out).equals(Noise.readAll(reference)), "the Java engine's");
      }
    }
  }

  /** Nine bits of noise on an offset, as from a camera. */
  private static void writeCameraNoise(Path path, int slices, int side, int seed)
      throws IOException {
    try (Noise shape = new Noise(Region.ofSize(side, side, slices), PixelType.UINT16)) {
      Producer noise =
          (box, target) -> {
            SplittableRandom random = new SplittableRandom(seed + 31L * box.hashCode());
            Block block = Block.allocate(box, PixelType.UINT16);
            for (int i = 0; i < box.voxels(); i++) {
              block.set(i, 400 + random.nextInt(256) + random.nextInt(256));
            }
            target.write(block);
          };
      Noise.write(
          Format.named(path).orElseThrow(),
          path,
          new Output(shape, shape.info(), noise, Optional.empty(), () -> "noise"));
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    FileChoice one =
        FileChoice.of(List.of(from), Glob.ALL, false, Optional.empty(), StatedAxes.NONE);
    Request request = Request.of(Options.of(Filters.BOX), one, to, false, false, false);
    try (ImageFile image = Format.open(from);
        Draft draft = Draft.begin(new Guard(request, List.of(InputFiles.of(from))), List.of(to))) {
      Noise.write(Format.TIFF, draft.path(), Noise.unchanged(image));
      draft.publish();
    }
  }

  private static void filter(String words, Object... arguments) {
    String[] line =
        Stream.concat(Stream.of(words.split(" ")), Stream.of(arguments).map(String::valueOf))
            .toArray(String[]::new);
    StringWriter said = new StringWriter();
    if (Main.run(Main.commandLine().setOut(new PrintWriter(said)), false, line) != 0) {
      throw new IllegalStateException("The filter failed");
    }
    System.out.print("    [" + said.toString().strip() + "]\n");
  }

  private static void check(boolean same, String whose) {
    if (!same) {
      throw new IllegalStateException("The pixels are not " + whose);
    }
  }

  private static Time time(Path output, Work work) throws IOException {
    Time[] times = new Time[RUNS + 1];
    for (int run = 0; run < times.length; run++) {
      delete(output);
      long start = System.nanoTime();
      double busy = processorSeconds();
      work.run();
      times[run] = new Time((System.nanoTime() - start) / 1e9, processorSeconds() - busy);
    }
    Arrays.sort(times, 1, times.length, Comparator.comparingDouble(Time::seconds));
    return times[1 + RUNS / 2];
  }

  private static double processorSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
  }

  private record Time(double seconds, double processorSeconds) {
    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%.2f s (%.2f core-seconds)", seconds, processorSeconds);
    }
  }

  private static void each(int count, FileWork work) {
    Parallel.forEach(
        count,
        Parallel.THREADS + 1,
        i -> {
          try {
            work.run(i);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private static void delete(Path path) throws IOException {
    if (Files.exists(path)) {
      try (Stream<Path> all = Files.walk(path)) {
        for (Path entry : all.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(entry);
        }
      }
    }
  }

  private interface Work {
    void run() throws IOException;
  }

  private interface FileWork {
    void run(int index) throws IOException;
  }
}
