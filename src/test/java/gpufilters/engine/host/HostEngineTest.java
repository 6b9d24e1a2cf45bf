package gpufilters.engine.host;

import static gpufilters.image.PixelType.FLOAT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.Border;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.graph.Correlation;
import gpufilters.graph.Input;
import gpufilters.graph.Node;
import gpufilters.graph.Outside;
import gpufilters.image.Region;
import gpufilters.parity.Content;
import gpufilters.parity.Graphs;
import gpufilters.parity.Statistic;
import gpufilters.parity.Volume;
import gpufilters.parity.Weights;
import gpufilters.parity.Window;
import gpufilters.tiling.NoRoomException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Cancelling, progress and memory. The pixels are tested in gpufilters.parity. */
class HostEngineTest {
  private static final Region SIZE = Region.ofSize(300, 400, 1);
  private static final Outside NEAREST = new Outside(SIZE, Border.NEAREST, 0);

  private final HostEngine engine = new HostEngine();
  private final Volume image = Content.NOISE.volume(FLOAT32, SIZE, 1);
  private final Volume result = new Volume(FLOAT32, SIZE);

  static List<Node> oneOfEachMethod() {
    Weights weights = new Weights(Region.ofSize(5, 5, 1), Weights.Kind.FRACTIONAL, 1);
    return List.of(
        Graphs.gaussian(FLOAT32, NEAREST, new double[] {2, 0, 0}, false),
        Graphs.gaussian(FLOAT32, NEAREST, new double[] {0, 20, 0}, false),
        Statistic.MEAN.operation(FLOAT32, NEAREST, Window.square(4, 4, 0)),
        Statistic.MAXIMUM.operation(FLOAT32, NEAREST, Window.disc(4, 4)),
        median(Window.disc(1, 1)),
        median(Window.disc(9, 9)),
        new Correlation(Graphs.input(FLOAT32, NEAREST), NEAREST, weights.mask(), true));
  }

  private static Node median(Window window) {
    return Statistic.MEDIAN.operation(FLOAT32, NEAREST, window);
  }

  /** The tile has only a few patches, so so many polls can only come from within them. */
  @ParameterizedTest
  @MethodSource("oneOfEachMethod")
  void stopsInTheMiddleOfATileAndWritesNothing(Node operation) {
    AtomicInteger polls = new AtomicInteger();
    Monitor impatient =
        new Monitor() {
          @Override
          public boolean isCancelled() {
            return polls.incrementAndGet() > 100;
          }
        };
    Job job = Graphs.job(operation, image, result, impatient);
    assertThatThrownBy(() -> engine.filter(job, SIZE, share -> {}))
        .isInstanceOf(CancellationException.class);
    assertThat(result.values()).isEqualTo(new Volume(FLOAT32, SIZE).values());
  }

  @ParameterizedTest
  @MethodSource("oneOfEachMethod")
  void reportsProgressWithinATile(Node operation) {
    List<Double> shares = new CopyOnWriteArrayList<>();
    engine.filter(Graphs.job(operation, image, result, Monitor.NONE), SIZE, shares::add);
    assertThat(shares)
        .allMatch(share -> share > 0 && share <= 1)
        .anyMatch(share -> share > 0.5 && share < 0.999)
        .anyMatch(share -> share > 0.999);
  }

  @Test
  void aChainNeedsNoMoreMemoryThanOneOfItsSteps() {
    Node step = median(Window.disc(2, 2));
    Node chain =
        Statistic.MEDIAN.of(
            Statistic.MEDIAN.of(step, NEAREST, Window.disc(2, 2)), NEAREST, Window.disc(2, 2));
    long twoBlocks = 2 * SIZE.voxels() * FLOAT32.bytes();
    assertThat(bytesNeeded(chain, SIZE))
        .isEqualTo(bytesNeeded(step, SIZE))
        .isGreaterThan(twoBlocks);
  }

  @Test
  void noBudgetIsEnoughForATileBeyondTheLongestArray() {
    Node identity = new Input(FLOAT32, Region.ofSize(50_000, 50_000, 1));
    assertThat(bytesNeeded(identity, Region.ofSize(40_000, 40_000, 1))).isEqualTo(6_400_000_000L);
    assertThat(bytesNeeded(identity, Region.ofSize(50_000, 50_000, 1))).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void refusesAMedianWhoseWindowFitsInNoArray() {
    assertThatThrownBy(() -> image.filtered(median(Window.square(900, 900, 900)), engine))
        .isInstanceOf(NoRoomException.class)
        .hasMessageContaining("smaller window");
  }

  /** A third block would leave room for fewer tiles at once, and a wide blur has few. */
  @Test
  void aBlurLetsGoOfItsInputBeforeItsSecondPass() {
    Node blur = Graphs.gaussian(FLOAT32, NEAREST, new double[] {2, 2, 0}, false);
    assertThat(bytesNeeded(blur, SIZE)).isLessThan(3 * Float.BYTES * SIZE.voxels());
  }

  private long bytesNeeded(Node operation, Region tile) {
    return engine.bytesNeeded(Graphs.job(operation, image, result, Monitor.NONE), tile);
  }
}
