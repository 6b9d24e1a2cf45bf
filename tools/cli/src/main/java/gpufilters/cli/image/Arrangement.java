package gpufilters.cli.image;

import gpufilters.FilterException;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Which of an image's five axes each of a file's axes is. */
public final class Arrangement {
  private static final String STATE = " State the axes with --axes, as in --axes ";

  private final List<Dimension> shape;
  private final int outer;

  /** Null for an axis of length 1, which needs no place. */
  private final Axis[] axes;

  private final boolean upright;

  /**
   * An axis of unknown meaning is taken for z, with a doubt. Two of them are refused.
   *
   * @param page the axes of one page, which are the last of the shape under whatever names
   */
  public Arrangement(List<Dimension> shape, List<Dimension> page, Remarks remarks) {
    this.shape = shape;
    outer = shape.size() - page.size();
    axes = new Axis[shape.size()];
    for (int i = 0; i < axes.length; i++) {
      Dimension dimension = shape.get(i);
      Optional<Axis> known = named(dimension.letter());
      if (dimension.length() > 1) {
        axes[i] = known.orElse(Axis.Z);
        if (known.isEmpty()) {
          remarks.addDoubt(Axis.Z, doubt(dimension));
        }
      }
    }
    upright =
        IntStream.range(0, page.size())
            .allMatch(
                i ->
                    axes[outer + i] == null
                        || axes[outer + i] == named(page.get(i).letter()).orElseThrow());
    check();
  }

  private static Optional<Axis> named(char letter) {
    return switch (letter) {
      case 'X', 'Y', 'Z', 'T' -> Optional.of(Axis.valueOf(String.valueOf(letter)));
      // tifffile's E is a wavelength.
      case 'C', 'E', Dimension.SAMPLES -> Optional.of(Axis.C);
      default -> Optional.empty();
    };
  }

  private static String doubt(Dimension unknown) {
    return ("The file does not say that its " + unknown.length() + " planes are slices")
        + ", but a filter across planes takes them for that. If they are frames or channels, the"
        + " result may be wrong."
        + (STATE + "zyx, tyx or z,c=2.");
  }

  /** Only pages of several samples may also be channels. */
  private void check() {
    Set<Axis> seen = new HashSet<>();
    for (int i = 0; i < axes.length; i++) {
      boolean samples = upright && i >= outer && axes[i] == Axis.C;
      if (axes[i] != null && !samples && !seen.add(axes[i])) {
        throw new FilterException(
            ("The array has the shape " + shape + ", but nothing says which axis is z, time or")
                + (" channel." + STATE + "tzyx."));
      }
    }
  }

  /** Whether a page's rows are y, its columns x, and its samples channels. */
  public boolean isUpright() {
    return upright;
  }

  public Region bounds() {
    return sizeOf(0);
  }

  /** The part of the image that one page holds. */
  Region page() {
    return sizeOf(outer);
  }

  private Region sizeOf(int first) {
    Region size = Region.PIXEL;
    for (int i = first; i < axes.length; i++) {
      if (axes[i] != null) {
        long length = (long) size.size(axes[i]) * shape.get(i).length();
        size = size.withSize(axes[i], FileLimits.side(length, "the length of an axis"));
      }
    }
    return size;
  }

  /** The number of the page that holds a box's first pixel. */
  public int pageOf(Region box) {
    Region page = page();
    int number = 0;
    for (int i = 0; i < outer; i++) {
      if (axes[i] != null) {
        number = number * shape.get(i).length() + box.start(axes[i]) / page.size(axes[i]);
      }
    }
    return number;
  }

  /** How far apart, in a block of one page, are neighbours along one of that page's axes. */
  int stride(int ofPage) {
    Axis axis = axes[outer + ofPage];
    return axis == null ? 0 : (int) page().offset(Region.PIXEL.with(axis, 1, 1));
  }
}
