package gpufilters.engine.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.image.Region;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LaunchTest {
  private static final Region ONE = Region.ofSize(1, 1, 1);
  private static final DeviceBlock SHORTS = new DeviceBlock(null, Element.USHORT, ONE, ONE);
  private static final DeviceBlock FLOATS = new DeviceBlock(null, Element.FLOAT, ONE, ONE);

  private enum Corner {
    LEFT,
    TOP
  }

  private static Launch launch(String kernel) {
    return new Launch(
        new Program(64, SHORTS, FLOATS, "copy.cl", "combine.cl", "gaussian_tile.cl"), kernel, ONE);
  }

  @Test
  void refusesAnUnknownName() {
    assertThatThrownBy(() -> launch("blur_tile").with("ronding", 1f))
        .hasMessageContainingAll("blur_tile takes no ronding", "rounding");
    assertThatThrownBy(() -> launch("blur")).hasMessageContaining("has no KERNEL blur");
  }

  @Test
  void refusesAValueOfAnotherTypeEvenOfTheSameSize() {
    assertThatThrownBy(() -> launch("blur_tile").with("rounding", 1))
        .hasMessage("blur_tile takes rounding as float, not as int");
    assertThatThrownBy(() -> launch("blur_tile").with("in", 1L))
        .hasMessage("blur_tile takes in as IN*, not as ulong");
    assertThatThrownBy(() -> launch("blur_tile").with("rounding", new Table(new int[1])))
        .hasMessage("blur_tile takes rounding as float, not as a buffer");
  }

  @Test
  void refusesABlockOfOtherElements() {
    assertThatThrownBy(() -> launch("copy").between(FLOATS, SHORTS))
        .hasMessage("copy takes in as IN*, not as a block of float");
  }

  @Test
  void refusesAnArgumentThatIsRepeatedOrMissing() {
    assertThatThrownBy(() -> launch("blur_tile").with("rounding", 1f).with("rounding", 2f))
        .hasMessage("blur_tile was given rounding twice");
    // A kernel object keeps the arguments of its last launch, so the driver would not object.
    assertThatThrownBy(() -> launch("combine").between(SHORTS, FLOATS).bind(null, table -> null))
        .hasMessage("combine was given no other");
  }

  @Test
  void readsParametersThroughMacrosAndWindowsLineEnds() {
    String source =
        "#define FIRST \\\r\n  int4 firstGroup, global const IN *restrict in\r\n"
            + "KERNEL other(FIRST) {}\r\n"
            + "KERNEL mine(FIRST,\r\n  constant float *taps, ulong count) {}\r\n";
    Signature signature = new Signature(source, "mine");
    assertThat(
            IntStream.range(0, signature.size())
                .mapToObj(signature::name)
                .map(name -> signature.type(name) + " " + name))
        .containsExactly("int4 firstGroup", "IN* in", "float* taps", "ulong count");
    assertThatThrownBy(() -> new Signature("KERNEL mine(int count) {}", "mine"))
        .hasMessageContaining("firstGroup");
  }

  @Test
  void slotsLieWhereTheirMacrosPointAndMustAllBeFilled() {
    Slots<Corner> slots = new Slots<>(Corner.class).put(Corner.TOP, 7);
    assertThatThrownBy(slots::words).hasMessageContaining("LEFT");
    assertThat(slots.put(Corner.LEFT, 5).words()).hasSize(16).startsWith(5, 7);
    assertThat(Slots.definitions(Corner.class)).isEqualTo("#define LEFT s0\n#define TOP s1\n");
  }
}
