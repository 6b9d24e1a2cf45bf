package gpufilters.cli.run;

import gpufilters.cli.image.StoredPixels;
import gpufilters.cli.zarr.StoreFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * A digest that changes when an image does, and not when it is moved. It takes in the size and time
 * of each of the image's files, and samples of their content, since copies can share those.
 */
final class Stamp {
  private static final int SAMPLE_BYTES = 4096;
  private static final int SAMPLES = 8;

  /** Of a store, so many files are opened. */
  private static final int SAMPLED_FILES = 4;

  private final MessageDigest digest = sha256();
  private int files;

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException everyJavaHasIt) {
      throw new IllegalStateException(everyJavaHasIt);
    }
  }

  static String ofText(String text) {
    return HexFormat.of().formatHex(sha256().digest(text.getBytes(StandardCharsets.UTF_8)));
  }

  static String of(List<Path> files) throws IOException {
    if (files.size() == 1) {
      return ofImage(files.get(0));
    }
    StringBuilder all = new StringBuilder();
    for (Path file : files) {
      all.append(file.getFileName()).append(ofImage(file));
    }
    return ofText(all.toString());
  }

  private static String ofImage(Path image) throws IOException {
    Stamp stamp = new Stamp();
    stamp.addTree(image, image);
    if (Files.isDirectory(image)) {
      for (Path level : StoreFiles.levels(image)) {
        stamp.addTree(image, level);
      }
      for (Path file : StoreFiles.innerMetadata(image)) {
        stamp.addTree(image, file);
      }
    }
    return HexFormat.of().formatHex(stamp.digest.digest());
  }

  static String sizeAndTime(Path file) throws IOException {
    return Files.size(file) + "@" + Files.getLastModifiedTime(file).toMillis();
  }

  private void addTree(Path image, Path path) throws IOException {
    if (Files.isDirectory(path)) {
      for (Path entry : StoreFiles.entries(path)) {
        if (StoreFiles.isMetadata(entry) || (!path.equals(image) && StoreFiles.isChunks(entry))) {
          addTree(image, entry);
        }
      }
    } else if (Files.isRegularFile(path)) {
      String name = image.relativize(path).toString().replace('\\', '/');
      digest.update((name + " " + sizeAndTime(path) + "\n").getBytes(StandardCharsets.UTF_8));
      if (!StoreFiles.isMetadata(path) && files++ < SAMPLED_FILES) {
        addSamples(path);
      }
    }
  }

  private void addSamples(Path path) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      int length = (int) Math.min(SAMPLE_BYTES, file.size());
      for (int i = 0; i < SAMPLES; i++) {
        digest.update(StoredPixels.read(file, (file.size() - length) * i / (SAMPLES - 1), length));
      }
    }
  }
}
