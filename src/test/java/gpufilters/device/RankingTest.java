package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which of several devices is meant. */
class RankingTest {
  private record Card(long vendor, Merit merit) {}

  private final Merit integrated = new Merit(true, true, false, 6L << 30, 1.3e11);
  private final Merit integratedAgain = new Merit(true, true, true, 8L << 30, 1e8);

  @Test
  void aDiscreteCardBeatsALargerIntegratedOneAndItsOwnDriverBeatsMicrosofts() {
    Merit cpu = new Merit(false, true, false, 128L << 30, 5e10);
    Merit discrete = new Merit(true, false, false, 4L << 30, 4e10);
    assertThat(Stream.of(cpu, integratedAgain, integrated, discrete).sorted())
        .containsExactly(discrete, integrated, integratedAgain, cpu);
  }

  @Test
  void allTakesEachCardOnce() {
    Card intel = new Card(0x8086, integrated);
    Card withoutOwnDriver = new Card(0x1002, new Merit(true, false, true, 8L << 30, 1e8));
    List<Card> listed = List.of(withoutOwnDriver, intel, new Card(0x8086, integratedAgain));
    assertThat(Merit.eachCardOnce(listed, Card::vendor, Card::merit))
        .containsExactly(withoutOwnDriver, intel);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"2 | | 2", "3 | 3 | 0", "3 | 5, 1,3 | 1", "0 | 1,2 | -1", "1 | GPU-8932f937 | 1"})
  void aClustersAddressCountsHiddenCardsToo(int address, String visible, int position) {
    assertThat(GpuAddress.position(address, visible)).isEqualTo(position);
  }
}
