package gpufilters.engine.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.Border;
import gpufilters.engine.Engine;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.engine.host.HostEngine;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.parity.Content;
import gpufilters.parity.Expected;
import gpufilters.parity.Graphs;
import gpufilters.parity.Statistic;
import gpufilters.parity.Volume;
import gpufilters.parity.Window;
import gpufilters.tiling.TileRunner;
import java.util.List;
import java.util.concurrent.CancellationException;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;

/** Launches are cut into slices and transfers into parts, and a job can end between any two. */
class SlicingTest {
  @Property(seed = "1", tries = 200)
  void slicesAndPartsCoverABoxOnceInOrder(
      @ForAll @IntRange(min = 1, max = 9) int width,
      @ForAll @IntRange(min = 1, max = 9) int height,
      @ForAll @IntRange(min = 1, max = 9) int depth,
      @ForAll @IntRange(min = 1, max = 200) int most) {
    Region box = Region.ofSize(width, height, depth);
    long done = 0;
    while (done < box.voxels()) {
      done = checkNext(box, WorkGroups.slice(box, done, most), done, most);
    }
    done = 0;
    for (long i = 0; i < box.cellCount(box.runs(most)); i++) {
      Region part = box.cell(box.runs(most), i);
      done = checkNext(box, part, done, most);
    }
    assertThat(done).isEqualTo(box.voxels());
  }

  private static long checkNext(Region box, Region piece, long done, int most) {
    assertThat(box.contains(piece)).isTrue();
    assertThat(piece.voxels()).isBetween(1L, (long) most);
    long first = ((long) piece.z() * box.height() + piece.y()) * box.width() + piece.x();
    long span =
        ((piece.depth() - 1L) * box.height() + piece.height() - 1) * box.width() + piece.width();
    assertThat(first).isEqualTo(done);
    assertThat(span).isEqualTo(piece.voxels());
    return done + span;
  }

  @Tag("system")
  @Example
  void slicesFollowTheMeasuredSpeed() {
    Pace pace = new Pace(TestDevice.shared().info());
    for (int i = 0; i < 20; i++) {
      pace.record("slow", 1_000_000, 1, 1, false);
    }
    assertThat(pace.sliceGroups("slow", 1)).isBetween(10_000L, 100_000L);
    assertThat(pace.sliceGroups("other", 1)).isGreaterThan(1_000_000);

    long settled = pace.sliceGroups("slow", 1);
    pace.record("slow", 10_000, 0.001, 0.01, true);
    assertThat(pace.sliceGroups("slow", 1)).isEqualTo(settled);
    pace.record("slow", 10_000, 0.001, 1, true);
    assertThat(pace.sliceGroups("slow", 1)).isLessThan(settled);
  }

  @Tag("system")
  @Example
  void aLarge3dMedianOnASmallDeviceCanBeCancelledAndFinishes() {
    Region cube = Region.ofSize(32, 32, 32);
    Volume image = Content.NOISE.volume(PixelType.UINT16, cube, 3);
    Node median =
        Statistic.MEDIAN.operation(
            PixelType.UINT16, new Outside(cube, Border.IGNORE, 0), Window.ellipsoid(10, 10, 10));
    Monitor escape =
        new Monitor() {
          private volatile boolean moved;

          @Override
          public void progress(double fraction) {
            moved = fraction < 1;
          }

          @Override
          public boolean isCancelled() {
            return moved;
          }
        };
    TestDevice.shared();
    int handles = Driver.liveHandles();
    try (OpenClDevice device = TestDevice.limited(256, 1 << 20)) {
      Engine engine = device.engine(4 << 20);
      Job job = Graphs.job(median, image, new Volume(PixelType.UINT16, cube), escape);
      assertThatThrownBy(() -> new TileRunner(job).run(List.of(engine)))
          .isInstanceOf(CancellationException.class);
      Expected.exactly(image.filtered(median, new HostEngine()))
          .check(image.filtered(median, engine));
      assertThat(device.allocatedBytes()).isBetween(1L, 4L << 20);
    }
    assertThat(Driver.liveHandles()).isEqualTo(handles);
  }
}
