package gpufilters.cli.spark;

import gpufilters.cli.Child;
import gpufilters.cli.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A standalone master and two workers, each a process, made of the Spark jars that Maven got. */
final class Cluster implements AutoCloseable {
  private static final Path LIB = Path.of("target/gpu-filters/lib").toAbsolutePath();
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private final Path home;
  private final List<Child> nodes = new ArrayList<>();
  private String url;

  Cluster(Path home) {
    this.home = home;
  }

  void start() throws Exception {
    installSpark();
    // The Java engine stands in for each worker's GPU.
    Files.writeString(
        home.resolve(SparkProcess.RESOURCES),
        """
        [{"id": {"componentName": "spark.worker", "resourceName": "gpu"}, "addresses": ["java"]}]
        """);
    Child master = node();
    master.until(() -> master.printed().matches("(?s).*URL=.*;.*"));
    url = master.printed().replaceFirst("(?s).*URL=([^;]*);.*", "$1");
    node(url, home.resolve("first"));
    node(url, home.resolve("second"));
  }

  /** None of our own classes: executors must get them from spark-submit, as on a real cluster. */
  private void installSpark() throws IOException {
    Path jars = Files.createDirectories(home.resolve("jars"));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path jar = Path.of(entry);
      String name = jar.getFileName().toString();
      if (name.endsWith(".jar")
          && !name.matches("(?i)(gpu.filters|ij-|jocl|blosc|algart|picocli).*")) {
        Files.createSymbolicLink(jars.resolve(name), jar);
      }
    }
  }

  private Child node(Object... arguments) throws IOException {
    Child node = java(SparkProcess.class.getName(), Child.line("", arguments));
    nodes.add(node);
    return node;
  }

  private Child java(String main, List<String> arguments) throws IOException {
    String classPath = home.resolve("jars/*").toString();
    if (main.equals(SparkProcess.class.getName())) {
      classPath += File.pathSeparator + Path.of("target/test-classes").toAbsolutePath();
    }
    List<String> options =
        Child.line(QUICK_START + " -Xmx512m -Djava.net.preferIPv4Stack=true -cp", classPath);
    ProcessBuilder builder =
        new ProcessBuilder(Child.line("", Child.JAVA, options, main, arguments));
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                SparkProcess.LOOPBACK,
                "SPARK_LOCAL_HOSTNAME",
                SparkProcess.LOOPBACK,
                "SPARK_LOCAL_DIRS",
                home.resolve("local").toString(),
                "JAVA_HOME",
                System.getProperty("java.home")));
    return new Child(builder);
  }

  /** The spark-submit line of docs/cluster.md. */
  Child submit(String words, Object... arguments) throws IOException {
    return java(
        "org.apache.spark.deploy.SparkSubmit",
        Child.line(
            "--master " + url + " --executor-memory 512m --conf spark.ui.enabled=false",
            "--conf",
            "spark.executor.extraJavaOptions=" + QUICK_START,
            Child.line(
                "--conf spark.cores.max=2 --conf spark.scheduler.minRegisteredResourcesRatio=1"),
            Child.line("--conf spark.executor.resource.gpu.amount=1"),
            Child.line("--conf spark.task.resource.gpu.amount=0.25"),
            "--jars",
            LIB.resolve("*.jar"),
            LIB.resolve("gpu-filters-cli.jar"),
            Child.line(words, List.of(arguments), "--spark", url)));
  }

  Stream<ProcessHandle> executors() {
    return nodes.stream().skip(1).flatMap(worker -> worker.process().children());
  }

  @Override
  public void close() throws IOException {
    for (Child node : nodes) {
      node.close();
    }
    // JUnit would warn of every link that it finds in a temporary folder.
    for (Path link : Folders.list(home.resolve("jars"))) {
      Files.delete(link);
    }
  }
}
