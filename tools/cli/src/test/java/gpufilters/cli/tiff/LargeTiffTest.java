package gpufilters.cli.tiff;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.cli.Child;
import gpufilters.cli.Noise;
import gpufilters.cli.Outcome;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.run.Format;
import ij.io.Opener;
import java.nio.file.Path;
import java.util.List;
import net.algart.matrices.tiff.TiffReader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The layouts for files above 4 GB, with the limit lowered. */
@Tag("conda")
class LargeTiffTest {
  @Test
  void omeTiffBecomesBigAndImageJListsOnePage(@TempDir Path folder) throws Exception {
    Path filtered = folder.resolve("filtered.tif");
    Outcome.of(Outcome.MEDIAN, Noise.write(folder.resolve("in.tif"), 5, 37, 45), filtered)
        .succeeded();
    Path imagej = folder.resolve("large_uint16_1x1x5x37x45.tif");
    Path ome = folder.resolve("large_uint16_1x1x5x37x45.ome.tif");
    Path packed = folder.resolve("large_uint16_1x1x5x37x45.packed.tif");
    for (Path path : List.of(imagej, ome, packed)) {
      try (ImageFile image = Format.open(filtered);
          TiffWriter writer = new TiffWriter(path, path.equals(ome), path.equals(packed), 0)) {
        writer.add(Noise.unchanged(image), "");
        writer.finish();
        assertThat(image.remarks().notices().toString().contains("BigTIFF"))
            .isEqualTo(path.equals(packed));
      }
    }
    try (TiffReader onePage = new TiffReader(imagej);
        TiffReader big = new TiffReader(ome)) {
      assertThat(onePage.numberOfImages()).isOne();
      assertThat(big.isBigTiff()).isTrue();
    }
    assertThat(new Opener().openImage(imagej.toString()).getNSlices()).isEqualTo(5);
    assertThat(Noise.readAll(imagej))
        .isEqualTo(Noise.readAll(filtered))
        .isEqualTo(Noise.readAll(ome));
    assertThat(Child.python("tiff_peer.py", "check", imagej, ome, packed)).isEqualTo("3");
  }
}
