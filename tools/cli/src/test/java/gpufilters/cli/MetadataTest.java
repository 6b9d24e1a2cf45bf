package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.cli.image.Channel;
import gpufilters.cli.image.Json;
import gpufilters.cli.image.Scale;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import ij.measure.Calibration;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

/** What we write is valid, and we can read it. */
class MetadataTest {
  private static final Region PLANE = Region.ofSize(10, 12, 1);

  @TempDir Path folder;

  private Element omeOf(Path input) throws Exception {
    Path output = folder.resolve("out.ome.tif");
    Outcome.of("box", input, output).succeeded();
    String file = Files.readString(output, StandardCharsets.ISO_8859_1);
    String xml = file.substring(file.indexOf("<?xml"), file.indexOf("</OME>")) + "</OME>";
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(xml.getBytes(StandardCharsets.ISO_8859_1)))
        .getDocumentElement();
  }

  private static Element first(Element root, String name) {
    return (Element) root.getElementsByTagName(name).item(0);
  }

  @Test
  void aLabelStaysTextAsFarAsXmlAllows() throws Exception {
    String allowed = "<&\"'> \t\n \u00fc \ud83d\udd2c ]]> ";
    Channel odd = Channel.of(allowed + "\0\33\uffff\ud800.", Channel.WHITE);
    Path input = Noise.write(folder.resolve("in.zarr"), PLANE, new Calibration(), odd);
    assertThat(Noise.infoOf(input).channels().get(0).name()).isEqualTo(odd.name());
    assertThat(first(omeOf(input), "Channel").getAttribute("Name"))
        .isEqualTo(allowed + "\ufffd".repeat(4) + ".");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sec", "<steps>"})
  void aStepThatIsNoLengthIsKeptInWords(String unit) throws Exception {
    Calibration kymograph = new Calibration();
    Scale.set(kymograph, Axis.X, 0.25, "um");
    Scale.set(kymograph, Axis.Y, 2, unit);
    Element ome = omeOf(Noise.write(folder.resolve("in.tif"), PLANE, kymograph));
    Element pixels = first(ome, "Pixels");
    assertThat(pixels.getAttribute("PhysicalSizeX")).isEqualTo("0.25");
    assertThat(pixels.getAttribute("PhysicalSizeY") + pixels.getAttribute("PhysicalSizeYUnit"))
        .isEmpty();
    assertThat(first(ome, "Description").getTextContent()).isEqualTo("Step in Y: 2.0 " + unit);
  }

  /** A store whose attributes, mostly short lists, take about so many bytes. */
  static Path withAttributes(Path store, int bytes) throws IOException {
    Path file = Noise.write(store, 1, 9, 9).resolve(".zattrs");
    String rest = Files.readString(file).substring(1);
    String item = "[\"" + "x".repeat(25) + "\",1],";
    String items = item.repeat((bytes - rest.length()) / item.length());
    Files.writeString(file, "{\"large\":[" + items + "0]," + rest);
    return store;
  }

  @Test
  void largeAttributesAreReadBack() throws IOException {
    Path input = withAttributes(folder.resolve("in.zarr"), 15 << 20);
    Path output = folder.resolve("out.zarr");
    Outcome.of("box", input, output).succeeded();
    assertThat(Json.read(output.resolve(".zattrs")).get("large"))
        .matches(Json.read(input.resolve(".zattrs")).get("large")::equals);
  }

  @Test
  void attributesThatWouldOutgrowTheLimitAreRefused() throws IOException {
    Path input = withAttributes(folder.resolve("in.zarr"), (16 << 20) - 100);
    Outcome.of("box", input, folder.resolve("out.zarr")).failed(1, "would be over 16 MB", ".tif");
    assertThat(Folders.names(folder)).containsExactly("in.zarr");
    Outcome.of("box", input, folder.resolve("out.tif")).succeeded();
  }
}
