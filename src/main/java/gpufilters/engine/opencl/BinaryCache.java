package gpufilters.engine.opencl;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * One program's binary on disk, behind its checksum: drivers crash on damaged ones. The cache only
 * saves time, so a file that cannot be read or written is no error.
 */
final class BinaryCache {
  private static final int MOST_FILES = 500;
  private static final int CHECKSUM_BYTES = 32;

  private final Path file;

  BinaryCache(String identity) {
    file = CacheFolder.file("kernels", identity);
  }

  /** Lets tests reach the cache on a machine without a GPU. */
  static boolean isForced() {
    return Boolean.getBoolean("gpufilters.test.cacheOnCpu");
  }

  Optional<byte[]> load() {
    try {
      byte[] stored = Files.readAllBytes(file);
      if (stored.length <= CHECKSUM_BYTES) {
        return Optional.empty();
      }
      byte[] binary = Arrays.copyOfRange(stored, CHECKSUM_BYTES, stored.length);
      boolean intact =
          Arrays.equals(CacheFolder.digest(binary), Arrays.copyOf(stored, CHECKSUM_BYTES));
      return intact ? Optional.of(binary) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The file appears whole or not at all, whatever other processes do meanwhile. */
  void store(byte[] binary) {
    Path draft = file.resolveSibling(UUID.randomUUID() + ".tmp");
    ByteBuffer stored = ByteBuffer.allocate(CHECKSUM_BYTES + binary.length);
    stored.put(CacheFolder.digest(binary)).put(binary);
    try {
      Files.createDirectories(file.getParent());
      Files.write(draft, stored.array());
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      draft.toFile().delete();
    }
    deleteOldest();
  }

  private void deleteOldest() {
    File[] files = file.getParent().toFile().listFiles();
    if (files != null && files.length > MOST_FILES) {
      // The times are read once, since another process may change them during the sort.
      Arrays.stream(files)
          .collect(Collectors.toMap(each -> each, File::lastModified))
          .entrySet()
          .stream()
          .sorted(Comparator.comparingLong(each -> each.getValue()))
          .limit(files.length - MOST_FILES)
          .forEach(each -> each.getKey().delete());
    }
  }
}
