package gpufilters.engine.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.graph.Node;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Sink;
import gpufilters.parity.Content;
import gpufilters.parity.Graphs;
import gpufilters.parity.Volume;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A device that shares the host's memory is filled and read where it computes. */
@Tag("system")
class SharedMemoryTest {
  private static final long BUDGET = 256 << 20;

  /** One tile of it is larger than a part, in any type. */
  private static final Region LARGE = Region.ofSize(2001, 1601, 2);

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void aTileIsMappedAndNeverCopied(PixelType type) {
    Volume image = Volume.of(type, LARGE, (x, y, z) -> (x * 7 + y * y + z * 31) % 251);
    Node graph = Graphs.command("maximum radius=1", image);
    Volume result = new Volume(type, LARGE);
    Job job = Graphs.job(graph, image, result, Monitor.NONE);
    List<String> calls = new CopyOnWriteArrayList<>();
    try (OpenClDevice device = TestDevice.limited(256, BUDGET, true)) {
      Faults.LOST_DEVICE.during(
          call -> !calls.add(call),
          () -> {
            device.engine(BUDGET).filter(job, LARGE, share -> {});
            return null;
          });
    }
    assertThat(result.values()).isEqualTo(image.filtered(graph, new HostEngine()).values());
    assertThat(calls)
        .filteredOn(call -> call.matches("clEnqueue(Read|Write|Copy|Map|Unmap).*"))
        .containsExactly(
            "clEnqueueMapBuffer",
            "clEnqueueUnmapMemObject",
            "clEnqueueMapBuffer",
            "clEnqueueUnmapMemObject");
  }

  @Test
  void aSinkThatFailsLeavesTheBuffersFitForTheNextTile() {
    Volume image = Content.NOISE.volume(PixelType.UINT16, Region.ofSize(90, 70, 2), 1);
    Node graph = Graphs.command("maximum radius=1 border=wrap", image);
    Sink full =
        block -> {
          throw new IllegalStateException("The disk is full");
        };
    TestDevice.shared();
    int handles = Driver.liveHandles();
    try (OpenClDevice device = TestDevice.limited(256, BUDGET, true)) {
      Engine engine = device.engine(BUDGET);
      Job job = Graphs.job(graph, image, full, Monitor.NONE);
      assertThatThrownBy(() -> engine.filter(job, image.bounds(), share -> {}))
          .hasMessage("The disk is full");
      assertThat(image.filtered(graph, engine).values())
          .isEqualTo(image.filtered(graph, new HostEngine()).values());
    }
    assertThat(Driver.liveHandles()).isEqualTo(handles);
  }
}
