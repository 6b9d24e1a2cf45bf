package gpufilters.engine.opencl;

import gpufilters.Border;
import gpufilters.graph.Outside;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import org.jocl.cl_mem;

/** An immutable view of a device buffer as a region of an image: the Block of block.cl. */
final class DeviceBlock {
  private final cl_mem buffer;
  private final Element element;
  private final Region region;
  private final Region image;
  private final int offset;
  private final int rowStride;
  private final int planeStride;
  private final Border border;
  private final long fill;

  /** A block without gaps. Its buffer is null while a tile is only being sized. */
  DeviceBlock(cl_mem buffer, Element element, Region region, Region image) {
    this.buffer = buffer;
    this.element = element;
    this.region = region;
    this.image = image;
    offset = 0;
    rowStride = region.width();
    planeStride = region.width() * region.height();
    border = Border.NEAREST;
    fill = 0;
  }

  private DeviceBlock(
      DeviceBlock of, Region region, int offset, boolean swapped, Border border, long fill) {
    buffer = of.buffer;
    element = of.element;
    this.region = region;
    image = swapped ? swap(of.image, Axis.Z) : of.image;
    this.offset = offset;
    rowStride = swapped ? of.planeStride : of.rowStride;
    planeStride = swapped ? of.rowStride : of.planeStride;
    this.border = border;
    this.fill = fill;
  }

  cl_mem buffer() {
    return buffer;
  }

  Element element() {
    return element;
  }

  Region region() {
    return region;
  }

  long bytes() {
    return region.voxels() * element.bytes();
  }

  Region image() {
    return image;
  }

  /** The same pixels, with a rule for those outside, and their value where it needs one. */
  DeviceBlock bordered(Border rule, double value) {
    return new DeviceBlock(this, region, offset, false, rule, element.bits(value));
  }

  DeviceBlock bordered(Outside outside) {
    return bordered(outside.border(), outside.value());
  }

  /** The same pixels at other coordinates. */
  DeviceBlock movedBy(int dx, int dy, int dz) {
    Region corner = new Region(region.x() + dx, region.y() + dy, region.z() + dz, 1, 1, 1);
    return new DeviceBlock(this, corner.withSize(region), offset, false, border, fill);
  }

  /** Some of the pixels, for the copy kernel to write: no other heeds the offset. */
  DeviceBlock part(Region part) {
    int rows = (part.y() - region.y()) * rowStride + (part.z() - region.z()) * planeStride;
    return new DeviceBlock(this, part, offset + rows + part.x() - region.x(), false, border, fill);
  }

  /** For z, the same pixels with y and z swapped, which lets kernels for y serve z; else itself. */
  DeviceBlock facing(Axis axis) {
    if (axis != Axis.Z) {
      return this;
    }
    return new DeviceBlock(this, swap(region, axis), offset, true, border, fill);
  }

  /** What this block's buffer holds once a kernel has written it with x and y swapped. */
  DeviceBlock transposed() {
    return new DeviceBlock(buffer, element, swap(region, Axis.X), swap(image, Axis.X));
  }

  /** The region with y and another axis swapped. */
  static Region swap(Region region, Axis axis) {
    return region
        .with(Axis.Y, region.start(axis), region.size(axis))
        .with(axis, region.y(), region.height());
  }

  /** The name of this block's border in block.cl. */
  String borderClass() {
    switch (border) {
      case NEAREST:
        return "CLAMP";
      case ZERO:
      case CONSTANT:
        return "FILL";
      case IGNORE:
        return "IGNORE";
      default:
        return "FOLD";
    }
  }

  /** What block_of reads. */
  Slots<Slot> layout() {
    return new Slots<>(Slot.class)
        .put(Slot.LAYOUT_X, region.x())
        .put(Slot.LAYOUT_Y, region.y())
        .put(Slot.LAYOUT_Z, region.z())
        .put(Slot.LAYOUT_FOLD, border == Border.WRAP ? 2 : border == Border.MIRROR ? 1 : 0)
        .put(Slot.LAYOUT_WIDTH, region.width())
        .put(Slot.LAYOUT_HEIGHT, region.height())
        .put(Slot.LAYOUT_DEPTH, region.depth())
        .put(Slot.LAYOUT_FILL_LOW, (int) fill)
        .put(Slot.LAYOUT_IMAGE_WIDTH, image.width())
        .put(Slot.LAYOUT_IMAGE_HEIGHT, image.height())
        .put(Slot.LAYOUT_IMAGE_DEPTH, image.depth())
        .put(Slot.LAYOUT_FILL_HIGH, (int) (fill >>> 32))
        .put(Slot.LAYOUT_OFFSET, offset)
        .put(Slot.LAYOUT_ROW_STRIDE, rowStride)
        .put(Slot.LAYOUT_PLANE_STRIDE, planeStride);
  }

  enum Slot {
    LAYOUT_X,
    LAYOUT_Y,
    LAYOUT_Z,
    LAYOUT_FOLD,
    LAYOUT_WIDTH,
    LAYOUT_HEIGHT,
    LAYOUT_DEPTH,
    LAYOUT_FILL_LOW,
    LAYOUT_IMAGE_WIDTH,
    LAYOUT_IMAGE_HEIGHT,
    LAYOUT_IMAGE_DEPTH,
    LAYOUT_FILL_HIGH,
    LAYOUT_OFFSET,
    LAYOUT_ROW_STRIDE,
    LAYOUT_PLANE_STRIDE
  }
}
