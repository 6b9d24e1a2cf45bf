package gpufilters;

/** What a filter reads beyond the image's edge. The examples extend the row {@code abcd}. */
public enum Border {
  /** {@code aa|abcd|dd}, as ImageJ does. */
  NEAREST,
  /** {@code 00|abcd|00}. */
  ZERO,
  /** Every outside pixel has the border value. */
  CONSTANT,
  /** {@code ba|abcd|dc}. */
  REFLECT,
  /** {@code cb|abcd|cb}. */
  MIRROR,
  /** {@code cd|abcd|ab}. */
  WRAP,
  /** Outside pixels are left out of the window. For box and rank filters only. */
  IGNORE
}
