package gpufilters.imagej.builtin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.FilterException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

  @ParameterizedTest
  @CsvSource({"symbolic,print(1);", "symbolic,''", "hard,print(1);"})
  void writesThroughALink(String link, String own) throws IOException {
    Path shared = Files.createDirectory(folder.resolve("dotfiles"));
    Path real = Files.writeString(shared.resolve("start.ijm"), own);
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-rw-r--"));
    Path name = folder.resolve("RunAtStartup.ijm");
    Path mine = Files.writeString(folder.resolve("RunAtStartup.ijm.tmp"), "mine");
    if (link.equals("hard")) {
      Files.createLink(name, real);
    } else {
      Files.createSymbolicLink(name, Path.of("dotfiles", "start.ijm"));
    }
    StartupMacro macro = new StartupMacro(folder);

    macro.setOurLine(true);
    assertThat(real).content().contains("Acceleration.restore").endsWith(own);
    macro.setOurLine(false);

    assertThat(Files.readString(real)).isEqualTo(own);
    assertThat(Files.isSameFile(name, real)).isTrue();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-rw-r--");
    assertThat(shared.toFile().list()).containsOnly("start.ijm");
    assertThat(mine).hasContent("mine");
  }
}
