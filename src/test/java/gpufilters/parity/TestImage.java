package gpufilters.parity;

import gpufilters.Border;
import gpufilters.graph.Outside;
import gpufilters.image.PixelType;
import gpufilters.image.Region;

/** The recipe of a test image: short enough to print in a failure, and to type in again. */
public record TestImage(PixelType type, Region bounds, Content content, long seed) {
  public Volume volume() {
    return content.volume(type, bounds, seed);
  }

  TestImage as(PixelType otherType) {
    return new TestImage(otherType, bounds, content, seed);
  }

  /** The constant border gets a value that the type can hold. */
  public Outside outside(Border border) {
    return new Outside(bounds, border, type.isInteger() ? 201 : -37.25f);
  }
}
