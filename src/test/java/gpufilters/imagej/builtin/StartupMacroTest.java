package gpufilters.imagej.builtin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.FilterException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartupMacroTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "exit; // no newline",
        "print('\u00b5m');\r\n\r\n",
        "\u00ef\u00bb\u00bfprint(1);\n"
      })
  void addsOneLineAndLeavesTheUsersBytes(String own) throws IOException {
    Path file = Files.writeString(folder.resolve("RunAtStartup.ijm"), own, ISO_8859_1);
    StartupMacro macro = new StartupMacro(folder);

    macro.setOurLine(true);
    macro.setOurLine(true);
    assertThat(Files.readString(file, ISO_8859_1)).containsOnlyOnce("Acceleration.restore");
    macro.setOurLine(false);
    assertThat(Files.readString(file, ISO_8859_1)).isEqualTo(own);
  }

  @Test
  void namesAFileThatItCannotWrite() throws IOException {
    StartupMacro macro = new StartupMacro(Files.createFile(folder.resolve("macros")));

    assertThatThrownBy(() -> macro.setOurLine(true))
        .isInstanceOf(FilterException.class)
        .hasMessageContaining("RunAtStartup.ijm");
  }
}
