package gpufilters.engine.opencl;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Some bytes on disk, behind their checksum: drivers crash on a damaged program, such as a file
 * that another process is still writing. The cache only saves time, so a file that cannot be read
 * or written is no error.
 */
public final class BinaryCache {
  private static final int MOST_FILES = 500;
  private static final int LARGEST_FILE = 64 << 20;
  private static final int CHECKSUM_BYTES = 32;

  private final Path file;

  public BinaryCache(Path file) {
    this.file = file;
  }

  public Optional<byte[]> load() {
    try {
      long size = Files.size(file);
      byte[] stored = size > 0 && size < LARGEST_FILE ? Files.readAllBytes(file) : new byte[0];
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

  public void store(byte[] binary) {
    ByteBuffer stored = ByteBuffer.allocate(CHECKSUM_BYTES + binary.length);
    stored.put(CacheFolder.digest(binary)).put(binary);
    try {
      Files.createDirectories(file.getParent());
      Files.write(file, stored.array());
      deleteOldest();
    } catch (IOException e) {
      // The program is built again next time.
    }
  }

  /** The user may have named any folder as the cache, so a file must prove to be ours. */
  private static boolean isOurs(File file) {
    return new BinaryCache(file.toPath()).load().isPresent();
  }

  private void deleteOldest() {
    File[] files = file.getParent().toFile().listFiles();
    if (files != null && files.length > MOST_FILES) {
      // The times are read once, since another process may change them during the sort.
      Arrays.stream(files)
          .collect(Collectors.toMap(each -> each, File::lastModified))
          .entrySet()
          .stream()
          .sorted(Map.Entry.comparingByValue())
          .limit(files.length - MOST_FILES)
          .map(Map.Entry::getKey)
          .filter(BinaryCache::isOurs)
          .forEach(File::delete);
    }
  }
}
