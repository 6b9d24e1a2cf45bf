package gpufilters.cli.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.FilterException;
import java.util.Map;
import org.apache.spark.resource.ResourceInformation;
import org.junit.jupiter.api.Test;

class TaskTest {
  private static Map<String, ResourceInformation> gpu(String address) {
    return Map.of("gpu", new ResourceInformation("gpu", new String[] {address}));
  }

  @Test
  void sparksAssignmentWinsThenTheFlagThenJava() {
    assertThat(Task.device(gpu("H100"), "java")).isEqualTo("H100");
    assertThat(Task.device(Map.of(), "opencl")).isEqualTo("opencl");
    assertThat(Task.device(Map.of(), null)).isEqualTo("java");
  }

  @Test
  void anAssignedGpuThatIsMissingIsAnError() {
    assertThatThrownBy(() -> Task.device(gpu("99"), null)).isInstanceOf(FilterException.class);
  }
}
