package gpufilters.engine.opencl;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The folder for what is worth keeping between runs, and safe to delete. */
public final class CacheFolder {
  private CacheFolder() {}

  /** The file that stands for a text, in a subfolder that may not exist yet. */
  public static Path file(String subfolder, String text) {
    String named = System.getenv("GPU_FILTERS_CACHE");
    Path root =
        named == null || named.isEmpty()
            ? Paths.get(System.getProperty("user.home"), ".cache", "gpu-filters")
            : Paths.get(named);
    byte[] digest = digest(text.getBytes(StandardCharsets.UTF_8));
    return root.resolve(subfolder).resolve(new BigInteger(1, digest).toString(Character.MAX_RADIX));
  }

  static byte[] digest(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }
}
