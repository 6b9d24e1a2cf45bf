package gpufilters.engine.opencl;

import gpufilters.Border;
import gpufilters.graph.Outside;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.parity.Statistic;
import gpufilters.parity.Window;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The large median on either side of each size at which its tiles are stored another way. */
@Tag("system")
class SortedTileTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "more ranks than are gathered,        UINT16,  64, 32, NEAREST",
    "too wide for one multiplication,     UINT16,  63, 33, IGNORE",
    "the last positions of 16 bits,       UINT8,   40, 108, MIRROR",
    "the same for floats,                 FLOAT32, 40, 108, NEAREST",
    "the first positions of 32 bits,      UINT16,  41, 108, WRAP",
    "two counts to a word,                FLOAT32, 20, 120, IGNORE",
    "one count to a word,                 UINT16,  3, 1440, MIRROR"
  })
  void equalsTheJavaEngine(String name, PixelType type, int side, int radius, Border border) {
    Region image = Region.ofSize(side, side, 1);
    Window disc = Window.disc(radius, radius);
    new Variant(
            name,
            type,
            image,
            Statistic.MEDIAN.operation(type, new Outside(image, border, 0), disc),
            true)
        .check(TestDevice.shared().engine(256 << 20));
  }
}
