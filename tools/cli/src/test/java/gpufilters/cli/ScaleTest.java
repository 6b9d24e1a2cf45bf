package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import gpufilters.cli.image.Json;
import gpufilters.cli.image.Scale;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import ij.measure.Calibration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each axis keeps its own unit, or the user hears of it. */
class ScaleTest {
  private static final Region STACK = Region.ofSize(20, 24, 7);
  private static final String SCALED = "box --shape square --radius 0.4 --radius-z 0.4 --scaled";

  @TempDir Path folder;

  private static Calibration voxels(double y, String yUnit, double z, String zUnit) {
    Calibration scale = new Calibration();
    Scale.set(scale, Axis.X, 0.1, "um");
    Scale.set(scale, Axis.Y, y, yUnit);
    Scale.set(scale, Axis.Z, z, zUnit);
    return scale;
  }

  @ParameterizedTest
  @CsvSource({
    "in.tif, 0.1, um", "in.ome.tif, 0.1, um", "in.zarr, 0.1, um",
    "in.tif, 100, nm", "in.ome.tif, 100, nm", "in.zarr, 100, nm"
  })
  void scaledGoesByTheUnitOfEachAxis(String name, double y, String yUnit) throws IOException {
    Path input = Noise.write(folder.resolve(name), STACK, voxels(y, yUnit, 200, "nm"));
    Path inPixels = folder.resolve("pixels.tif");
    Outcome.of("box --shape square --radius 4 --radius-z 2", input, inPixels).succeeded();
    for (String ending : List.of("tif", "ome.tif", "zarr")) {
      Path output = folder.resolve("scaled." + ending);
      Outcome.of(SCALED, input, output).succeeded();
      assertThat(Noise.readAll(output)).isEqualTo(Noise.readAll(inPixels));
      assertThat(Noise.infoOf(output).voxelSize(Axis.Z))
          .containsExactly(new double[] {0.1, 0.1, 0.2}, within(1e-9));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "in.tif, pixel",
    "in.ome.tif, pixel",
    "in.zarr, pixel",
    "in.tif, steps",
    "in.zarr, steps"
  })
  void scaledRefusesAnAxisWithoutALength(String name, String zUnit) throws IOException {
    Path input = Noise.write(folder.resolve(name), STACK, voxels(0.1, "um", 1, zUnit));
    Outcome.of(SCALED, input, folder.resolve("out.tif")).failed(1, "radius_z", "not calibrated");
  }

  @Test
  void aRadiusThatRoundsToNothingIsNotSubtracted() throws IOException {
    Path input = Noise.write(folder.resolve("in.tif"), STACK, voxels(0.1, "um", 200, "nm"));
    Outcome.of(
            "box --shape square --radius 0.04 --scaled --subtract",
            input,
            folder.resolve("out.tif"))
        .failed(1, "rounds to 0 pixels");
  }

  @Test
  void aScaleWithTooFewNumbersIsNotSpreadOverTheAxes() throws IOException {
    Path input = Noise.write(folder.resolve("in.zarr"), STACK, voxels(0.1, "um", 200, "nm"));
    ObjectNode attributes = Json.read(input.resolve(".zattrs"));
    attributes.withArray("/multiscales/0/datasets/0/coordinateTransformations/0/scale").remove(0);
    Json.write(input.resolve(".zattrs"), attributes);
    Outcome.of(SCALED, input, folder.resolve("out.tif")).failed(1, "not calibrated");
  }

  @Test
  void aPixelSizeThatATiffCannotHoldIsRefused() throws IOException {
    Calibration scale = new Calibration();
    Scale.set(scale, Axis.X, 1e-10, "meter");
    Path input = Noise.write(folder.resolve("in.zarr"), STACK, scale);
    Outcome.of("box", input, folder.resolve("out.tif")).failed(1, "pixel size of 1.0E-10", ".zarr");
  }

  @ParameterizedTest
  @CsvSource({
    "box, out.zarr, calibration of values",
    "box, out.ome.tif, calibration of values",
    "box, out.tif, ''",
    "box --output 32-bit, out.zarr, ''"
  })
  void saysWhenTheCalibrationOfValuesIsLost(String words, String name, String notice)
      throws IOException {
    Calibration scale = new Calibration();
    scale.setSigned16BitCalibration();
    Path input = Noise.write(folder.resolve("in.tif"), STACK, scale);
    String said =
        Outcome.of(words + " --device java", input, folder.resolve(name)).succeeded().err();
    assertThat(said).contains(notice);
    assertThat(said.isEmpty()).isEqualTo(notice.isEmpty());
  }

  @Test
  void saysThatAPngLosesThePixelSize() throws IOException {
    Region plane = STACK.withSize(Axis.Z, 1);
    Path input = Noise.write(folder.resolve("in.tif"), plane, voxels(0.1, "um", 1, "um"));
    assertThat(Outcome.of("box", input, folder.resolve("out.png")).succeeded().err())
        .contains("pixel size");
  }
}
