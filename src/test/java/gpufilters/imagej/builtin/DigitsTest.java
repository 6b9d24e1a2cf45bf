package gpufilters.imagej.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DigitsTest {
  /** The values come last in a plane that is scanned in several parts. */
  private static Digits of(float... values) {
    return of(finest -> true, values);
  }

  private static Digits of(Predicate<Digits> needsLast, float... values) {
    float[] plane = new float[600_000];
    System.arraycopy(values, 0, plane, plane.length - values.length, values.length);
    return Digits.ofAll(List.of(new float[9], plane), needsLast);
  }

  @ParameterizedTest
  @ValueSource(floats = {Float.NaN, Float.NEGATIVE_INFINITY, -0f, 1e-40f, -9e-13f, -2e30f})
  void anUnusualValueIsRefused(float value) {
    assertThatThrownBy(of(1, value)::checkOrdinary)
        .isInstanceOf(Declined.class)
        .hasMessageContaining("NaN");
    of(1e-12f, -1e30f).checkOrdinary();
  }

  @Test
  void theUnitIsTheFinestDigit() {
    assertThat(of(96, -40).unitForSumOf(9)).isEqualTo(8);
    assertThat(of(1000, Math.nextUp(1f)).unitForSumOf(9)).isEqualTo(0x1p-23f);
    assertThat(of().unitForSumOf(9)).isOne();
  }

  @Test
  void aSumGetsTheLastDigitsOnlyIfTheSmallestValuesFinestAreTooFine() {
    Predicate<Digits> sumOfNine =
        Work.summing(
                digits -> {
                  digits.unitForSumOf(9);
                  return null;
                })
            ::needsLastDigits;
    assertThat(of(sumOfNine, 96, -32).unitForSumOf(9)).isEqualTo(Math.ulp(32f));
    assertThat(of(sumOfNine, 96, Math.nextDown(32f)).unitForSumOf(9)).isEqualTo(Math.ulp(16f));
    assertThat(of(sumOfNine, 0x1p40f, 1).unitForSumOf(9)).isOne();
    assertThat(of(sumOfNine).unitForSumOf(9)).isOne();
    List<Object> besideNan = List.of(new float[] {0x1p40f, 1}, new float[] {Float.NaN});
    assertThat(Digits.ofEach(besideNan, sumOfNine)[0].unitForSumOf(9)).isOne();
  }

  @Test
  void aSumThatMayPassADoublesDigitsIsRefused() {
    assertThat(of(0x1p40f, 1).unitForSumOf(1 << 12)).isOne();
    assertThatThrownBy(() -> of(0x1p40f, 1).unitForSumOf((1 << 12) + 1))
        .isInstanceOf(Declined.class)
        .hasMessageContaining("order");
  }
}
