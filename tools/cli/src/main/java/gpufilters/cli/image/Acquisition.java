package gpufilters.cli.image;

import java.io.IOException;
import java.util.List;

/** The images that one input holds: most often one, or its series, positions or fields. */
public interface Acquisition {
  /** Reads an image's header. The caller closes it. */
  ImageFile open(int index) throws IOException;

  /** One for each image. A name may be empty. */
  default List<String> names() {
    return List.of("");
  }

  default int size() {
    return names().size();
  }

  /** How messages call one of several images. */
  default String label(int index) {
    String name = names().get(index);
    return "series " + (index + 1) + " of " + size() + (name.isEmpty() ? "" : " (" + name + ")");
  }
}
