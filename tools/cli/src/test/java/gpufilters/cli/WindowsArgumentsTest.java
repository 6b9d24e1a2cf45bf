package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowsArgumentsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '`',
      textBlock =
          """
      median  --glob *.tif in "out dir\\"   -> median|--glob|*.tif|in|out dir\\
      --mask '1 2 1; 2 4 2' --mask="1 2"    -> --mask|1 2 1; 2 4 2|--mask=1 2
      Ann's.tif 'tis.tif "Bob's 'a' b"      -> Ann's.tif|'tis.tif|Bob's 'a' b
      a "" "not closed                      -> a||not closed
      """)
  void quotesGroupAndBackslashesStay(String line, String words) {
    assertThat(WindowsArguments.split(line)).containsExactly(words.split("\\|", -1));
  }
}
