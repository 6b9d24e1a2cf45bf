package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.installed.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Machines that are missing something, or break: each in a JVM of its own, which must end. Without
 * libjsig, PoCL never works in the background, so auto waits for it here.
 */
@Tag("system")
class EnvironmentTest {
  private static final String AS_GPU = "-Dgpufilters.test.cpuAsGpu=true";
  private static final String IN_JAVA = "ran on Java";

  @TempDir private Path folder;

  private Command probe(String... jvmOptions) {
    return Jvm.running(Probe.class, folder.resolve("cache"), jvmOptions);
  }

  private static List<String> lines(Command command, Object... steps) {
    return command.with(steps).output().lines().toList();
  }

  private static void assertOnOpenCl(String line) {
    assertThat(line).startsWith("ran on ").doesNotStartWith(IN_JAVA);
  }

  /** Returns the notice. */
  private static String assertJavaWithOneNotice(Command command, String cause) {
    List<String> lines = lines(command, "auto", "auto", "gpu");
    assertThat(lines).filteredOn(line -> line.startsWith("notice: ")).hasSize(1);
    assertThat(lines.get(0)).startsWith("notice: ").contains(cause, "Install");
    assertThat(lines.subList(1, 3)).allMatch(line -> line.startsWith(IN_JAVA));
    assertThat(lines.get(3)).startsWith("error: There is no device \"gpu\"").contains(cause);
    return lines.get(0);
  }

  /** An empty file ends the system's search for a library as surely as its absence would. */
  private Command hiding(String... libraries) throws IOException {
    for (String library : libraries) {
      Files.createFile(folder.resolve(library));
    }
    return probe().env("LD_LIBRARY_PATH", folder);
  }

  @Test
  void noLoader() throws IOException {
    Command command = hiding("libOpenCL.so", "libOpenCL.so.1");
    assertThat(assertJavaWithOneNotice(command, "could not be loaded")).contains("OpenCL loader");
  }

  @Test
  void onlyTheVersionedLoader() throws IOException {
    assertOnOpenCl(lines(hiding("libOpenCL.so"), "opencl").get(0));
  }

  @Test
  void aLoaderWithNoPlatform() {
    Command command = probe().env("OCL_ICD_VENDORS", folder).env("OCL_ICD_FILENAMES", "");
    assertThat(assertJavaWithOneNotice(command, "no OpenCL platform"))
        .contains("driver")
        .doesNotContain("loader");
  }

  @Test
  void noJoclAtAll() {
    String classPath = System.getProperty("java.class.path").replace("jocl", "absent");
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Command command = new Command(java, "-cp", classPath, Probe.class.getName());
    assertThat(assertJavaWithOneNotice(command, "org/jocl"))
        .contains("whole zip")
        .doesNotContain("loader");
  }

  @Test
  void noJoclForThisProcessor() {
    assertJavaWithOneNotice(probe("-Dos.arch=unknown"), "could not be loaded");
  }

  @Test
  void aMacThatJoclHasNoLibraryForIsToldToDeleteTheOldJar() {
    assertThat(lines(probe("-Dos.name=Mac OS X", "-Dos.arch=unknown"), "auto").get(0))
        .contains("Delete any jocl-2.0.2.jar");
  }

  @Test
  void theKeyWinsOverTheEnvironment() {
    List<String> lines = lines(probe().env("GPU_FILTERS_DEVICE", "opencl"), "", "java", "voodoo");
    assertOnOpenCl(lines.get(0));
    assertThat(lines.get(1)).startsWith(IN_JAVA);
    assertThat(lines.get(2)).startsWith("error: There is no device \"voodoo\"").contains("0 (");
  }

  @Test
  void twoEqualDevicesCanBeToldApartAndShareAJob() throws IOException {
    // PoCL's driver for the CPU was renamed in version 4.
    boolean old =
        Devices.found().all().stream().anyMatch(each -> each.info().name().startsWith("pthread"));
    Command command = probe().env("POCL_DEVICES", old ? "pthread pthread" : "cpu cpu");
    List<String> lines = lines(command, "contexts:all", "1", "9");
    assertThat(lines.subList(0, 2)).as("each device got work").containsOnly("clCreateContext");
    assertOnOpenCl(lines.get(3));
    String name = lines.get(3).substring("ran on ".length());
    assertThat(lines.get(2)).isEqualTo("ran on " + name + " + " + name);
    assertThat(lines.get(4)).contains("0 (" + name + "), 1 (" + name + ")");
  }

  @Test
  void anOrderlyExitDuringTheSelfTestIsNotHeldAgainstTheDevice() {
    assertThat(probe(AS_GPU).with("exit:auto").run().exitCode()).isEqualTo(Probe.HALTED);
    assertOnOpenCl(lines(probe(AS_GPU), "auto").get(0));
  }

  @Test
  void aDeviceThatKilledTheProcessIsAvoidedUntilItIsNamed() {
    assertThat(probe(AS_GPU).with("halt:auto").run().exitCode()).isEqualTo(Probe.HALTED);
    List<String> lines = lines(probe(AS_GPU), "auto", "gpu", "auto");
    assertThat(lines.get(0)).contains("the process ended", "To try it again");
    assertThat(lines.get(1)).startsWith(IN_JAVA);
    lines.subList(2, 4).forEach(EnvironmentTest::assertOnOpenCl);
  }

  @Test
  void aDeviceThatFailsItsSelfTestIsNotUsed() {
    List<String> lines = lines(probe(AS_GPU), "lost:auto", "auto", "lost:gpu");
    assertThat(lines.get(0)).contains("is not used, because its self-test failed");
    assertThat(lines.subList(1, 3)).allMatch(line -> line.startsWith(IN_JAVA));
    assertThat(lines.get(3)).startsWith("error: ").contains("device=java");
  }

  @Test
  void autoHandsOverFromABrokenDeviceAndReturnsToIt() {
    List<String> lines = lines(probe(AS_GPU), "auto", "lost:auto", "auto");
    assertThat(lines.get(1)).contains("The Java engine took over", "CL_INVALID_COMMAND_QUEUE");
    assertThat(lines.get(2)).startsWith(IN_JAVA);
    assertOnOpenCl(lines.get(3));
  }

  @Test
  void aHaloBeyondTheBudgetGoesToJavaOrIsAnError() {
    List<String> lines = lines(probe(AS_GPU), "tight:auto", "tight:gpu");
    assertThat(lines.get(0)).startsWith("ran on ");
    assertThat(lines.get(1)).contains("The Java engine took over", "memory budget");
    assertThat(lines.get(2)).startsWith(IN_JAVA);
    assertThat(lines.get(4)).startsWith("error: The smallest tile for this filter needs 0.");
  }

  @Test
  void aDamagedCacheIsRebuiltAndAFullDiskIsNoError() throws IOException {
    assertThat(lines(probe(AS_GPU), "builds:auto")).contains("clCreateProgramWithSource");
    assertThat(lines(probe(AS_GPU), "builds:auto"))
        .contains("clCreateProgramWithBinary")
        .doesNotContain("clCreateProgramWithSource");
    for (Path file : cached()) {
      byte[] bytes = Files.readAllBytes(file);
      bytes[bytes.length / 2] ^= 1;
      Files.write(file, bytes);
    }
    assertRebuilt(lines(probe(AS_GPU), "builds:auto"));
    for (Path file : cached()) {
      Files.delete(file);
      Files.createSymbolicLink(file, Path.of("/dev/full"));
    }
    assertRebuilt(lines(probe(AS_GPU), "builds:auto"));
  }

  private static void assertRebuilt(List<String> lines) {
    assertThat(lines)
        .contains("clCreateProgramWithSource")
        .doesNotContain("clCreateProgramWithBinary");
    assertOnOpenCl(lines.get(lines.size() - 1));
  }

  private List<Path> cached() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("cache"))) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  /** Permissions do not stop root, but nobody can make a folder inside a file. */
  @Test
  void aHomeThatCannotBeWritten() throws IOException {
    Path home = Files.createFile(folder.resolve("home"));
    assertOnOpenCl(
        lines(probe(AS_GPU, "-Duser.home=" + home).env("GPU_FILTERS_CACHE", ""), "auto").get(0));
  }

  @Test
  void processesThatStartTogetherShareTheCacheAndJoclsLibrary() {
    List<CompletableFuture<List<String>>> runs =
        Stream.generate(() -> probe(AS_GPU, "-Djava.io.tmpdir=" + folder))
            .limit(3)
            .map(
                command ->
                    CompletableFuture.supplyAsync(
                        () -> lines(command, "auto"), work -> new Thread(work).start()))
            .toList();
    runs.forEach(run -> assertOnOpenCl(run.join().get(0)));
    assertThat(lines(probe(AS_GPU), "builds:auto")).doesNotContain("clCreateProgramWithSource");
  }

  /** LLVM's handlers also catch signals that the JVM leaves alone, which shows who is in charge. */
  @Test
  void theJvmKeepsItsSignalHandlers() {
    List<String> lines =
        lines(probe().env("POCL_KERNEL_CACHE", 0), "signals:", "opencl", "signals:");
    assertOnOpenCl(lines.get(1));
    assertThat(lines.get(2)).isEqualTo(lines.get(0));
  }
}
