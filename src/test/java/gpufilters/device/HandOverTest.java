package gpufilters.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.engine.HandOver;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.graph.Node;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.parity.Content;
import gpufilters.parity.Graphs;
import gpufilters.parity.SmallTiles;
import gpufilters.parity.Volume;
import gpufilters.tiling.TileRunner;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job that changes hands twice, between plans whose tiles do not line up, loses no pixel. */
class HandOverTest {
  @ParameterizedTest
  @CsvSource({"200, 30, 90", "30, 200, 20", "700, 700, 700", "50, 900, 1"})
  void everyPixelIsMade(int firstParts, int secondParts, int lastParts) {
    Region size = Region.ofSize(331, 47, 7);
    Volume image = Content.NOISE.volume(PixelType.UINT16, size, 1);
    Node graph = Graphs.command("median radius=1 radius_z=1", image);
    Volume result = new Volume(graph.type(), size);
    TileRunner runner = new TileRunner(Graphs.job(graph, image, result, Monitor.NONE));
    for (int parts : new int[] {firstParts, secondParts}) {
      SmallTiles engine = new SmallTiles(new HostEngine(), graph, size, parts);
      assertThatThrownBy(
              () -> runner.run(List.of(engine), () -> engine.tilesFiltered() > parts / 3))
          .isInstanceOf(HandOver.class);
    }
    runner.run(List.of(new SmallTiles(new HostEngine(), graph, size, lastParts)));
    assertThat(result.values()).isEqualTo(image.filtered(graph, new HostEngine()).values());
  }
}
