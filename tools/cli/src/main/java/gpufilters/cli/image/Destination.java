package gpufilters.cli.image;

import java.io.Closeable;
import java.io.IOException;

/** The file, set or store that takes the results of one input, image after image. */
public interface Destination extends Closeable {
  /** Has the image's pixels made and stored. The name may be empty. */
  void add(Output output, String name) throws IOException;

  default void finish() throws IOException {}

  @Override
  default void close() throws IOException {}
}
