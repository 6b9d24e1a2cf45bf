package gpufilters.parity;

import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.image.PixelType;
import gpufilters.image.Region;

/** For each voxel, the values that the pixel contract allows. NaNs are equal, and so are zeros. */
public record Expected(Volume lowest, Volume highest) {
  public static Expected exactly(Volume volume) {
    return new Expected(volume, volume);
  }

  /** A finite value may be off by its tolerance before it is rounded to the type. */
  static Expected within(
      PixelType type, Region bounds, Volume.Field value, Volume.Field tolerance) {
    Volume lowest = new Volume(type, bounds);
    Volume highest = new Volume(type, bounds);
    for (int i = 0; i < bounds.voxels(); i++) {
      int[] at = position(i, bounds);
      double middle = value.at(at[0], at[1], at[2]);
      double slack = Double.isFinite(middle) ? tolerance.at(at[0], at[1], at[2]) : 0;
      lowest.values()[i] = toType(middle - slack, type);
      highest.values()[i] = toType(middle + slack, type);
    }
    return new Expected(lowest, highest);
  }

  static float toType(double value, PixelType type) {
    return type.isInteger()
        ? Math.max(0, Math.min((int) ((float) value + 0.5f), type.maxLevel()))
        : (float) value;
  }

  private static int[] position(int index, Region bounds) {
    int row = index / bounds.width();
    return new int[] {index % bounds.width(), row % bounds.height(), row / bounds.height()};
  }

  /** Fails with the first wrong voxel and the number of wrong ones. */
  public void check(Volume actual) {
    assertThat(actual.type()).isEqualTo(lowest.type());
    assertThat(actual.bounds()).isEqualTo(lowest.bounds());
    int wrong = 0;
    int first = 0;
    for (int i = actual.values().length - 1; i >= 0; i--) {
      float value = actual.values()[i];
      boolean allowed =
          Float.isNaN(lowest.values()[i])
              ? Float.isNaN(value)
              : value >= lowest.values()[i] && value <= highest.values()[i];
      if (!allowed) {
        wrong++;
        first = i;
      }
    }
    if (wrong > 0) {
      int[] at = position(first, actual.bounds());
      throw new AssertionError(
          "%d of %d voxels are wrong; (%d, %d, %d) is %s, not %s to %s"
              .formatted(
                  wrong,
                  actual.values().length,
                  at[0],
                  at[1],
                  at[2],
                  actual.values()[first],
                  lowest.values()[first],
                  highest.values()[first]));
    }
  }
}
