package gpufilters.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BlockTest {
  private static final int SKIPPED = 5;

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void copiesWhatTwoBlocksShareInAndOutsideTheHeap(PixelType type) {
    Region box = new Region(1, 2, 3, 5, 4, 3);
    for (Region other : new Region[] {new Region(3, 1, 4, 6, 3, 4), new Region(1, 3, 2, 5, 5, 3)}) {
      for (int kinds = 0; kinds < 4; kinds++) {
        Block from = block(box, type, kinds % 2 == 0);
        Block to = block(other, type, kinds / 2 == 0);
        for (int i = 0; i < box.voxels(); i++) {
          from.set(i, i + 1);
        }
        from.read(to);
        other.forEachCell(
            Region.PIXEL,
            pixel ->
                assertThat(to.get((int) other.offset(pixel)))
                    .isEqualTo(box.contains(pixel) ? box.offset(pixel) + 1f : 0f));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(PixelType.class)
  void exchangesItsPlanesWithArraysThatHoldMore(PixelType type) {
    Region held = new Region(1, 2, 0, 6, 5, 1);
    for (Region box : new Region[] {new Region(2, 3, 4, 3, 2, 3), new Region(1, 3, 4, 6, 2, 3)}) {
      Block from = block(box, type, false);
      for (int i = 0; i < box.voxels(); i++) {
        from.set(i, i + 1);
      }
      Object[] arrays = new Object[box.depth()];
      Arrays.setAll(arrays, plane -> type.newArray((int) held.voxels()));
      from.copyInto(plane -> arrays[plane], held);
      for (int z = 0; z < arrays.length; z++) {
        Block array = Block.wrap(held.with(Axis.Z, box.z() + z, 1), arrays[z]);
        Block expected = Block.allocate(array.bounds(), type);
        from.read(expected);
        assertThat(array).isEqualTo(expected);
      }
      Block back = Block.allocate(box, type);
      back.fillFrom(plane -> arrays[plane], held);
      assertThat(back).isEqualTo(from);
    }
  }

  /** One that does not start where its memory does. */
  private static Block block(Region box, PixelType type, boolean onHeap) {
    int length = SKIPPED + (int) box.voxels();
    Region all = Region.ofSize(length, 1, 1);
    ByteBuffer memory = ByteBuffer.allocateDirect(length * type.bytes());
    Block whole =
        onHeap
            ? Block.allocate(all, type)
            : new Block(all, type.view(memory.order(ByteOrder.nativeOrder())));
    return whole.from(SKIPPED, box);
  }
}
