package gpufilters.graph;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Border;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What the scheduler asks of an engine. The pixels are tested in gpufilters.parity. */
class SchedulerTest {
  private static final Region IMAGE = Region.ofSize(100, 100, 1);

  private final List<String> steps = new ArrayList<>();
  private final Set<Object> alive = new HashSet<>();
  private final Node input = new Input(PixelType.UINT8, IMAGE);
  private int mostAlive;

  private static Node mean(Node input, int radius, Border border) {
    return new Reduction(
        input, new Outside(IMAGE, border, 0), Footprint.square(radius, 0, 0), Reduction.Kind.MEAN);
  }

  @Test
  void branchesShareANodeThatIsMadeOnceForTheWidest() {
    Node shared = mean(input, 1, Border.NEAREST);
    run(Pointwise.difference(mean(shared, 2, Border.NEAREST), mean(shared, 5, Border.ZERO)), 40);
    assertThat(steps)
        .containsExactly(
            "read 34-56", "reduce 35-55", "reduce 40-50", "reduce 40-50", "combine 40-50");
    assertThat(alive).hasSize(1);
  }

  @Test
  void aLongChainHoldsTwoBlocks() {
    Node chain = input;
    for (int i = 0; i < 20; i++) {
      chain = mean(chain, 1, Border.NEAREST);
    }
    run(chain, 40);
    assertThat(mostAlive).isEqualTo(2);
  }

  @Test
  void wrappedPiecesDoNotMultiplyAlongAChain() {
    run(mean(mean(mean(input, 1, Border.WRAP), 2, Border.NEAREST), 3, Border.WRAP), 0);
    assertThat(steps)
        .filteredOn(step -> step.startsWith("read"))
        .containsExactly("read 94-100", "read 0-16");
    assertThat(alive).hasSize(1);
  }

  /** Runs a tile that is 10 wide on an engine that only takes notes. */
  @SuppressWarnings("unchecked")
  private void run(Node graph, int x) {
    InvocationHandler notes =
        (engine, method, arguments) -> {
          if (method.getName().equals("free")) {
            assertThat(alive.remove(arguments[0])).isTrue();
            return null;
          }
          Arrays.stream(arguments)
              .filter(given -> given.getClass() == Object.class)
              .forEach(block -> assertThat(alive).contains(block));
          Region target = (Region) arguments[arguments.length - 1];
          steps.add(method.getName() + " " + target.x() + "-" + target.end(Axis.X));
          Object block = new Object();
          if (!method.getName().equals("paste")) {
            alive.add(block);
          }
          mostAlive = Math.max(mostAlive, alive.size());
          return block;
        };
    Object engine =
        Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Kernels.class}, notes);
    new Scheduler(graph).run((Kernels<Object>) engine, new Region(x, 0, 0, 10, 10, 1));
  }
}
