package gpufilters.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated("All jobs share the idle shelves")
class ShelfTest {
  private Shelf shelf;

  @BeforeEach
  void startEmpty() {
    Shelf.forgetAll();
    shelf = Shelf.borrow(Shelf.Use.BLOCKS);
  }

  @Test
  void anArrayIsHandedOutOnceAndOnlyWhereItFits() {
    float[] array = new float[100];
    shelf.put(array);

    assertThat((int[]) shelf.take(int.class, 100, 100)).hasSize(100);
    assertThat((float[]) shelf.take(float.class, 101, 200)).hasSize(101);
    assertThat((float[]) shelf.take(float.class, 50, 99)).hasSize(50);
    assertThat(shelf.take(float.class, 90, 100)).isSameAs(array);
    assertThat(shelf.take(float.class, 90, 100)).isNotSameAs(array);
  }

  @Test
  void rowsAreHandedOutTogetherAndOnlyInTheirOwnShape() {
    double[][] rows = shelf.takeRows(6, 4);
    shelf.put(rows);

    assertThat(shelf.takeRows(6, 3)).hasDimensions(6, 3);
    assertThat(shelf.takeRows(4, 4)).hasDimensions(4, 4);
    assertThat((double[]) shelf.take(double.class, 4, 6)).isNotSameAs(rows[0]);
    assertThat(shelf.takeRows(6, 4)).isSameAs(rows);
    assertThat(shelf.takeRows(6, 4)).isNotSameAs(rows);
  }

  @Test
  void rowsCountWithAllTheirBytes() {
    double[][] overHalf = new double[(int) (Shelf.MOST_BYTES / 2 / 8000) + 1][];
    Arrays.fill(overHalf, new double[1000]);
    Shelf other = Shelf.borrow(Shelf.Use.TRANSFORMS);
    shelf.put(overHalf);
    other.put(overHalf);
    shelf.giveBack();
    other.giveBack();

    assertThat(Shelf.forgetAll()).isFalse();
  }

  @Test
  void aShelfHasOneBorrowerAndOneUse() {
    assertThat(Shelf.borrow(Shelf.Use.BLOCKS)).isNotSameAs(shelf);
    shelf.giveBack();

    assertThat(Shelf.borrow(Shelf.Use.ROWS)).isNotSameAs(shelf);
    assertThat(Shelf.borrow(Shelf.Use.BLOCKS)).isSameAs(shelf);
  }

  @Test
  void anArrayComesFromAnotherShelfOnlyOnceThatIsIdle() {
    Shelf other = Shelf.borrow(Shelf.Use.BLOCKS);
    float[] array = new float[100];
    other.put(array);

    assertThat(shelf.take(float.class, 100, 100)).isNotSameAs(array);
    other.giveBack();
    assertThat(shelf.take(float.class, 100, 100)).isSameAs(array);
    assertThat(shelf.take(float.class, 100, 100)).isNotSameAs(array);
  }

  @Test
  void idleShelvesKeepNoMoreThanTheirShareOfTheHeap() {
    Shelf other = Shelf.borrow(Shelf.Use.ROWS);
    byte[] overHalf = new byte[(int) (Shelf.MOST_BYTES / 2 + 1)];
    shelf.put(overHalf);
    other.put(overHalf);
    shelf.giveBack();
    other.giveBack();

    assertThat(Shelf.forgetAll()).isFalse();
  }

  @Test
  void idleShelvesYieldWhenMemoryIsShort() {
    shelf.giveBack();

    Heap.freeFor(Long.MAX_VALUE);

    assertThat(Shelf.borrow(Shelf.Use.BLOCKS)).isNotSameAs(shelf);
  }
}
