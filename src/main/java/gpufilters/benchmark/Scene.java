package gpufilters.benchmark;

import gpufilters.engine.Parallel;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.ImagePlus;
import ij.ImageStack;
import java.util.SplittableRandom;

/** Seeded test data with a 12-bit range, or an 8-bit one. 32-bit pixels have fractions. */
public enum Scene {
  /** Bright blobs on a gradient, with noise: like a micrograph. */
  BLOBS,
  /** Every level is equally likely. */
  NOISE,
  /** Each pixel is black or white at random, so a median jumps across the whole range. */
  TWO_LEVEL;

  private static final float WHITE = 4095;
  private static final int ROWS_PER_TASK = 64;

  public ImagePlus image(Region size, PixelType type) {
    Object[] planes = new Object[size.depth()];
    Parallel.forEach(planes.length, z -> planes[z] = plane(size, type, z));
    ImageStack stack = new ImageStack(size.width(), size.height());
    for (Object plane : planes) {
      stack.addSlice(null, plane);
    }
    return new ImagePlus(name(), stack);
  }

  private Object plane(Region size, PixelType type, int z) {
    int width = size.width();
    Object pixels = type.newArray(Math.multiplyExact(width, size.height()));
    float[] wave = new float[width];
    for (int x = 0; x < width; x++) {
      wave[x] = (float) Math.sin(x / 17.0 + z / 11.0);
    }
    Parallel.forEach(
        (size.height() - 1) / ROWS_PER_TASK + 1,
        task -> {
          SplittableRandom random = new SplittableRandom(((long) z << 32) + task);
          float[] row = new float[width];
          int end = Math.min((task + 1) * ROWS_PER_TASK, size.height());
          for (int y = task * ROWS_PER_TASK; y < end; y++) {
            fill(row, wave, y, size.height(), random);
            store(row, pixels, y * width);
          }
        });
    return pixels;
  }

  private void fill(float[] row, float[] wave, int y, int height, SplittableRandom random) {
    float crest = (float) Math.sin(y / 23.0);
    float base = 200 + 300f * y / height;
    float slope = 300f / row.length;
    for (int x = 0; x < row.length; x++) {
      float chance = (random.nextInt() >>> 8) * 0x1p-24f;
      if (this == BLOBS) {
        float blob = wave[x] * crest;
        row[x] = base + slope * x + 1300 * blob * (blob + Math.abs(blob)) + 600 * chance;
      } else {
        row[x] = WHITE * (this == NOISE ? chance : (int) (2 * chance));
      }
    }
  }

  private static void store(float[] row, Object pixels, int offset) {
    if (pixels instanceof byte[]) {
      for (int x = 0; x < row.length; x++) {
        ((byte[]) pixels)[offset + x] = (byte) ((int) row[x] >> 4);
      }
    } else if (pixels instanceof short[]) {
      for (int x = 0; x < row.length; x++) {
        ((short[]) pixels)[offset + x] = (short) row[x];
      }
    } else {
      System.arraycopy(row, 0, pixels, offset, row.length);
    }
  }
}
