package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import gpufilters.image.Axis;
import gpufilters.image.Heap;
import gpufilters.image.Region;
import java.nio.file.Path;
import java.util.function.IntFunction;

/** The pixels of one image in a TIFF that is being written. */
interface Strips {
  /** Refuses pixels that the folder's disk has no room for. The function gives a page's file. */
  static Strips of(ImageInfo info, IntFunction<OutputFile> files, boolean compress, Path folder) {
    // A file system that does not know its free space says 0.
    long free = folder.toFile().getUsableSpace();
    if (!compress && free > 0 && free < info.bytes()) {
      throw new FilterException(
          ("The output takes " + Heap.megabytes((double) info.bytes()))
              + (", but the disk has only " + Heap.megabytes((double) free) + " free."));
    }
    return compress ? new DeflatedStrips(info, files) : new PlainStrips(info, files);
  }

  /** Has all pixels made and stored. Until then, the offsets and lengths may be 0. */
  void write(Output output);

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

  /** The first pixel of a page. */
  static Region startOf(ImageInfo info, int page) {
    int channels = info.size(Axis.C) / samples(info);
    return Region.PIXEL
        .with(Axis.C, page % channels * samples(info), 1)
        .with(Axis.Z, page / channels % info.size(Axis.Z), 1)
        .with(Axis.T, page / channels / info.size(Axis.Z), 1);
  }

  /** As many rows as fit into so many bytes, and at least one. */
  static int rowsIn(long bytes, ImageInfo info) {
    return (int) Math.min(Math.max(1, bytes / rowBytes(info)), info.bounds().height());
  }
}
