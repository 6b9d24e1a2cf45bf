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
    return new Launch(new Program(64, SHORTS, FLOATS, "pointwise.cl"), kernel, ONE);
  }

  @Test
  void refusesAnUnknownName() {
    assertThatThrownBy(() -> launch("sharpen").with("wieght", 1f))
        .hasMessageContainingAll("sharpen takes no wieght", "weight");
    assertThatThrownBy(() -> launch("sharp")).hasMessageContaining("has no KERNEL sharp");
  }

  @Test
  void refusesAValueOfAnotherTypeEvenOfTheSameSize() {
    assertThatThrownBy(() -> launch("sharpen").with("weight", 1))
        .hasMessage("sharpen takes weight as float, not as int");
    assertThatThrownBy(() -> launch("sharpen").with("blurred", 1L))
        .hasMessage("sharpen takes blurred as IN*, not as ulong");
    assertThatThrownBy(() -> launch("sharpen").with("weight", new Table(new int[1])))
        .hasMessage("sharpen takes weight as float, not as a buffer");
  }

  @Test
  void refusesABlockOfOtherElements() {
    assertThatThrownBy(() -> launch("copy").between(FLOATS, SHORTS))
        .hasMessage("copy takes in as IN*, not as a block of float");
  }

  @Test
  void refusesAnArgumentThatIsRepeatedOrMissing() {
    assertThatThrownBy(() -> launch("sharpen").with("weight", 1f).with("weight", 2f))
        .hasMessage("sharpen was given weight twice");
    // A kernel object keeps the arguments of its last launch, so the driver would not object.
    assertThatThrownBy(() -> launch("subtract").between(SHORTS, FLOATS).bind(null, table -> null))
        .hasMessage("subtract was given no other");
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
