package gpufilters.cli.tiff;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.cli.Child;
import gpufilters.cli.Noise;
import gpufilters.cli.Outcome;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.run.Format;
import ij.io.Opener;
import java.nio.file.Path;
import net.algart.matrices.tiff.TiffReader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two layouts for files above 4 GB, with the limit lowered. */
@Tag("conda")
class LargeTiffTest {
  @Test
  void omeTiffBecomesBigAndImageJListsOnePage(@TempDir Path folder) throws Exception {
    Path filtered = folder.resolve("filtered.tif");
    Outcome.of(Outcome.MEDIAN, Noise.write(folder.resolve("in.tif"), 5, 37, 45), filtered)
        .succeeded();
    Path imagej = folder.resolve("large_uint16_1x1x5x37x45.tif");
    Path ome = folder.resolve("large_uint16_1x1x5x37x45.ome.tif");
    try (ImageFile image = Format.open(filtered)) {
      new TiffWriter(Noise.unchanged(image), false, 0).write(imagej);
      new TiffWriter(Noise.unchanged(image), true, 0).write(ome);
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
    assertThat(Child.python("tiff_peer.py", "check", imagej, ome)).isEqualTo("2");
  }
}
