package gpufilters.engine.host;

import static gpufilters.image.PixelType.FLOAT32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.Border;
import gpufilters.engine.Job;
import gpufilters.engine.Monitor;
import gpufilters.filter.Correlation;
import gpufilters.filter.Operation;
import gpufilters.filter.Operations;
import gpufilters.filter.Outside;
import gpufilters.image.Region;
import gpufilters.parity.Content;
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

  static List<Operation> oneOfEachMethod() {
    Weights weights = new Weights(Region.ofSize(5, 5, 1), Weights.Kind.FRACTIONAL, 1);
    return List.of(
        Operations.gaussian(FLOAT32, NEAREST, new double[] {2, 0, 0}, false),
        Operations.gaussian(FLOAT32, NEAREST, new double[] {0, 20, 0}, false),
        Statistic.MEAN.operation(FLOAT32, NEAREST, Window.square(4, 4, 0)),
        Statistic.MAXIMUM.operation(FLOAT32, NEAREST, Window.disc(4, 4)),
        median(Window.disc(1, 1)),
        median(Window.disc(9, 9)),
        new Correlation(FLOAT32, NEAREST, weights.mask(), true));
  }

  private static Operation median(Window window) {
    return Statistic.MEDIAN.operation(FLOAT32, NEAREST, window);
  }

  /** The tile has only a few patches, so so many polls can only come from within them. */
  @ParameterizedTest
  @MethodSource("oneOfEachMethod")
  void stopsInTheMiddleOfATileAndWritesNothing(Operation operation) {
    AtomicInteger polls = new AtomicInteger();
    Monitor impatient =
        new Monitor() {
          @Override
          public boolean isCancelled() {
            return polls.incrementAndGet() > 100;
          }
        };
    Job job = new Job(operation, image, result, impatient);
    assertThatThrownBy(() -> engine.filter(job, 0, SIZE, share -> {}))
        .isInstanceOf(CancellationException.class);
    assertThat(result.values()).isEqualTo(new Volume(FLOAT32, SIZE).values());
  }

  @ParameterizedTest
  @MethodSource("oneOfEachMethod")
  void reportsProgressWithinATile(Operation operation) {
    List<Double> shares = new CopyOnWriteArrayList<>();
    engine.filter(new Job(operation, image, result, Monitor.NONE), 0, SIZE, shares::add);
    assertThat(shares)
        .allMatch(share -> share > 0 && share <= 1)
        .anyMatch(share -> share > 0.5 && share < 0.999)
        .anyMatch(share -> share > 0.999);
  }

  @Test
  void aChainNeedsNoMoreMemoryThanOneOfItsSteps() {
    Operation step = median(Window.disc(2, 2));
    Operation chain = Operations.then(step, Operations.then(step, step));
    long twoBlocks = 2 * SIZE.voxels() * FLOAT32.bytes();
    assertThat(bytesNeeded(chain, SIZE))
        .isEqualTo(bytesNeeded(step, SIZE))
        .isGreaterThan(twoBlocks);
  }

  @Test
  void noBudgetIsEnoughForATileBeyondTheLongestArray() {
    Operation identity = Operations.identity(FLOAT32);
    assertThat(bytesNeeded(identity, Region.ofSize(40_000, 40_000, 1))).isEqualTo(6_400_000_000L);
    assertThat(bytesNeeded(identity, Region.ofSize(50_000, 50_000, 1))).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void refusesAMedianWhoseWindowFitsInNoArray() {
    assertThatThrownBy(() -> image.filtered(median(Window.square(900, 900, 900)), engine))
        .isInstanceOf(NoRoomException.class)
        .hasMessageContaining("smaller window");
  }

  private long bytesNeeded(Operation operation, Region tile) {
    return engine.bytesNeeded(new Job(operation, image, result, Monitor.NONE), tile);
  }
}
