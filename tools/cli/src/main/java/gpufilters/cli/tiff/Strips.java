package gpufilters.cli.tiff;

import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.nio.channels.FileChannel;

/** The pixels of one image in a TIFF that is being written. */
interface Strips {
  /** Has all pixels made and stored, and returns where they end. */
  long write(FileChannel file, Output output);

  boolean isCompressed();

  int rows();

  long[] offsets(int page);

  long[] lengths(int page);

  static int samples(ImageInfo info) {
    return info.rgb() ? 3 : 1;
  }

  static long rowBytes(ImageInfo info) {
    return (long) info.bounds().width() * samples(info) * info.type().bytes();
  }

  static int pages(ImageInfo info) {
    return (int) (info.bounds().planes() / samples(info));
  }

  /** Pages run through channels, then slices, then frames. */
  static int pageOf(ImageInfo info, Region pixel) {
    long stack = (long) pixel.start(Axis.T) * info.size(Axis.Z) + pixel.z();
    return (int) ((stack * info.size(Axis.C) + pixel.start(Axis.C)) / samples(info));
  }

  /** As many rows as fit into so many bytes, and at least one. */
  static int rowsIn(long bytes, ImageInfo info) {
    return (int) Math.min(Math.max(1, bytes / rowBytes(info)), info.bounds().height());
  }
}
