package gpufilters.imagej.stack;

import ij.VirtualStack;
import java.util.Arrays;

/** The planes in a {@link PlaneFolder}, with the input's labels in place of their file names. */
final class SavedStack extends VirtualStack {
  private final String[] labels;

  SavedStack(ResultImage result, String folder) {
    super(result.layout.box.width(), result.layout.box.height(), null, folder);
    setBitDepth(result.bitDepth());
    labels = new String[result.planes()];
    Arrays.setAll(labels, result::label);
  }

  /** Goes by the number in the file's name, since users can delete slices. */
  @Override
  public String getSliceLabel(int n) {
    return labels[Integer.parseInt(getFileName(n).replaceAll("\\D", "")) - 1];
  }
}
