package gpufilters.installed;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/** What bin/test --all installs, and names in the environment. */
public final class Provided {
  private Provided() {}

  public static Path path(String variable) {
    String value = System.getenv(variable);
    assertThat(value).as("%s, which bin/test --all sets", variable).isNotNull();
    assertThat(Path.of(value)).as(variable).exists();
    return Path.of(value);
  }
}
