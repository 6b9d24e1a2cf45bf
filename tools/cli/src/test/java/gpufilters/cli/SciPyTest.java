package gpufilters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On both engines, the derivatives are within 1e-3 of the largest magnitude of SciPy's. */
@Tag("conda")
class SciPyTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeInput() throws Exception {
    Child.python("scipy_peer.py", "write", folder.resolve("in.tif"));
  }

  @ParameterizedTest
  @CsvSource({
    "log --sigma 1, log nearest 1 1",
    "log --sigma 2 --sigma-y 3 --sigma-z 1 --border reflect, log reflect 1 3 2",
    "gradient --sigma 7 --border wrap, gradient wrap 7 7",
    "gradient --sigma 1 --sigma-z 1 --border zero, gradient constant 1 1 1",
    "hessian --sigma 1.5 --border mirror, largest mirror 1.5 1.5",
    "hessian --sigma 1 --eigenvalue smallest, smallest nearest 1 1",
    "hessian --sigma 2 --sigma-z 2, largest nearest 2 2 2",
    "hessian --sigma 2 --sigma-z 1 --eigenvalue middle, middle nearest 1 2 2",
    "hessian --sigma 1 --sigma-z 3 --eigenvalue smallest, smallest nearest 3 1 1"
  })
  void isCloseToSciPy(String ours, String theirs) throws Exception {
    Path output = folder.resolve("out.tif");
    for (String device : List.of("java", "opencl")) {
      Outcome.of(ours + " --overwrite --device " + device, folder.resolve("in.tif"), output)
          .succeeded();
      String error = Child.python("scipy_peer.py", "compare", output, Child.line(theirs));
      assertThat(Double.parseDouble(error)).as(device).isLessThan(1e-3);
    }
  }
}
