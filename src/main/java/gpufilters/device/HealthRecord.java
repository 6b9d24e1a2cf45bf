package gpufilters.device;

import gpufilters.engine.opencl.CacheFolder;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * The outcome on disk of a device and driver's self-test. The file says "testing" during the test,
 * under a lock: whoever gets the lock and still reads that knows that the test killed its process.
 */
final class HealthRecord {
  private static final int TESTING = 'T';
  private static final int PASSED = 'P';

  /**
   * One process may not lock a file twice, and two equal cards share one. A literal is the same
   * object in all class loaders, so a test from before ImageJ's Refresh Menus holds it too.
   */
  private static final Object TURN = "gpufilters.device.HealthRecord";

  private final Path file;

  HealthRecord(String fingerprint) {
    file = CacheFolder.file("devices", fingerprint);
  }

  /**
   * The fault, if any. A device that failed without a crash is tested again by each process.
   *
   * @param afresh whether to test whatever the record says
   */
  Optional<String> verdict(Supplier<Optional<String>> test, boolean afresh) {
    synchronized (TURN) {
      try {
        Files.createDirectories(file.getParent());
        try (RandomAccessFile record = new RandomAccessFile(file.toFile(), "rw")) {
          FileLock lock = record.getChannel().lock();
          Optional<String> fault = consult(record, afresh ? -1 : record.read(), test);
          lock.release();
          return fault;
        }
      } catch (IOException e) {
        // With nowhere to write, each process tests for itself.
        return test.get();
      }
    }
  }

  private Optional<String> consult(
      RandomAccessFile record, int state, Supplier<Optional<String>> test) throws IOException {
    if (state == PASSED) {
      return Optional.empty();
    }
    if (state == TESTING) {
      return Optional.of(
          "the process ended during its last self-test. To try it again, name it with the device"
              + " key, run GPU Devices..., or delete "
              + file);
    }
    AtomicBoolean acquitted = new AtomicBoolean();
    Thread acquittal = new Thread(() -> acquit(record, acquitted));
    Optional<String> fault;
    try {
      mark(record, acquitted, acquittal);
      fault = test.get();
    } finally {
      acquit(record, acquitted);
      try {
        Runtime.getRuntime().removeShutdownHook(acquittal);
      } catch (IllegalStateException e) {
        // Java is ending, and a test that finished meanwhile still counts.
      }
    }
    if (!fault.isPresent()) {
      record.write(PASSED);
    }
    return fault;
  }

  /** An orderly end, such as Ctrl-C, is not the device's doing, even if it has begun already. */
  private static void mark(RandomAccessFile record, AtomicBoolean acquitted, Thread acquittal)
      throws IOException {
    synchronized (acquitted) {
      record.setLength(0);
      try {
        Runtime.getRuntime().addShutdownHook(acquittal);
      } catch (IllegalStateException e) {
        return;
      }
      record.write(TESTING);
    }
  }

  /** Only the first call clears the record, so that a late one cannot undo a pass. */
  private void acquit(RandomAccessFile record, AtomicBoolean acquitted) {
    synchronized (acquitted) {
      try {
        if (!acquitted.getAndSet(true)) {
          record.setLength(0);
        }
      } catch (IOException e) {
        file.toFile().delete();
      }
    }
  }
}
