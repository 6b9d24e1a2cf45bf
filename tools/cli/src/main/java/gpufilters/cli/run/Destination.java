package gpufilters.cli.run;

import gpufilters.cli.image.Acquisition;
import gpufilters.cli.image.Output;
import gpufilters.cli.picture.PngWriter;
import gpufilters.cli.tiff.TiffWriter;
import gpufilters.cli.zarr.StoreWriter;
import gpufilters.cli.zarr.ZarrWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** The file or store that takes the results of one input, image after image. */
public interface Destination extends Closeable {
  void add(Output output, String name) throws IOException;

  default void finish() throws IOException {}

  @Override
  default void close() throws IOException {}

  /** Has one Zarr image made and stored, in this process or on a cluster. */
  interface Writing {
    Writing HERE = (folder, output) -> new ZarrWriter(folder, output).write();

    void write(Path folder, Output output) throws IOException;
  }

  /** Nothing may be at the path yet. */
  static Destination open(
      Format format, Path path, Acquisition input, boolean compress, Writing zarr)
      throws IOException {
    return switch (format) {
      case OME_TIFF, TIFF -> of(new TiffWriter(path, format == Format.OME_TIFF, compress));
      case ZARR -> of(new StoreWriter(path, input), zarr);
      case PNG -> (output, name) -> PngWriter.write(path, output);
    };
  }

  private static Destination of(TiffWriter tiff) {
    return new Destination() {
      @Override
      public void add(Output output, String name) throws IOException {
        tiff.add(output, name);
      }

      @Override
      public void finish() throws IOException {
        tiff.finish();
      }

      @Override
      public void close() throws IOException {
        tiff.close();
      }
    };
  }

  private static Destination of(StoreWriter store, Writing zarr) {
    return new Destination() {
      @Override
      public void add(Output output, String name) throws IOException {
        zarr.write(store.next(output.info()), output);
      }

      @Override
      public void finish() throws IOException {
        store.finish();
      }
    };
  }
}
