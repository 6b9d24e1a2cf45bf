package gpufilters.cli.spark;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.master.Master;
import org.apache.spark.deploy.master.ui.MasterWebUI;
import org.apache.spark.deploy.worker.Worker;
import org.apache.spark.deploy.worker.ui.WorkerWebUI;
import org.apache.spark.internal.config.package$;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEnv;
import scala.Option;

/**
 * Spark's standalone master or worker, on a free loopback port. Their own main classes always open
 * a web page, and no setting stops that; here the pages are never bound.
 */
public final class SparkProcess {
  static final String LOOPBACK = "127.0.0.1";

  /** The file, beside a worker's folder, that lists its GPU. */
  static final String RESOURCES = "gpus.json";

  private static final int WORKER_MEGABYTES = 1024;

  private SparkProcess() {}

  /** With no arguments a master, which prints its URL. A worker takes that URL and a folder. */
  public static void main(String[] args) throws IOException {
    SparkConf settings =
        new SparkConf()
            .set("spark.master.rest.enabled", "false")
            .set("spark.worker.resource.gpu.amount", "1");
    SecurityManager security =
        new SecurityManager(settings, Option.empty(), package$.MODULE$.AUTH_SECRET_FILE());
    String name = args.length == 0 ? "sparkMaster" : "sparkWorker";
    RpcEnv rpc = RpcEnv.create(name, LOOPBACK, 0, settings, security, false);
    if (args.length == 0) {
      rpc.setupEndpoint("Master", master(rpc, settings, security));
      System.out.println("URL=" + rpc.address().toSparkURL() + ";");
    } else {
      rpc.setupEndpoint("Worker", worker(rpc, settings, security, args[0], args[1]));
    }
    // The input closes when the test's JVM ends, however it ends.
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }

  private static Master master(RpcEnv rpc, SparkConf settings, SecurityManager security) {
    return new Master(rpc, rpc.address(), 0, security, settings) {
      @Override
      public MasterWebUI org$apache$spark$deploy$master$Master$$webUi() {
        return new MasterWebUI(this, 0) {
          @Override
          public void bind() {}
        };
      }
    };
  }

  private static Worker worker(
      RpcEnv rpc, SparkConf settings, SecurityManager security, String url, String folder) {
    RpcAddress[] masters = {RpcAddress.fromSparkURL(url)};
    return new Worker(
        rpc,
        0,
        1,
        WORKER_MEGABYTES,
        masters,
        "Worker",
        folder,
        settings,
        security,
        Option.apply(Path.of(folder).resolveSibling(RESOURCES).toString()),
        null) {
      @Override
      public WorkerWebUI org$apache$spark$deploy$worker$Worker$$webUi() {
        return new WorkerWebUI(this, new File(folder), 0) {
          @Override
          public void bind() {}
        };
      }
    };
  }
}
