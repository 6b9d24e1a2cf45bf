package gpufilters.engine.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BinaryCacheTest {
  @Test
  void aFullCacheDeletesOnlyItsOwnFiles(@TempDir Path folder) throws IOException {
    Path mine = Files.writeString(folder.resolve("sobel.txt"), "1 0 -1\n".repeat(9));
    Files.setLastModifiedTime(mine, FileTime.fromMillis(0));

    for (int i = 0; i < 520; i++) {
      new BinaryCache(folder.resolve("kernel" + i)).store(new byte[] {1, 2, 3});
    }

    assertThat(folder.toFile().list()).hasSize(501).contains("sobel.txt");
  }
}
