package gpufilters.storage;

import gpufilters.FilterException;
import gpufilters.engine.Parallel;
import ij.CompositeImage;
import ij.ImagePlus;
import ij.Prefs;
import ij.Undo;
import java.util.function.IntFunction;

/** Puts a complete result into the image it came from, so that a failure leaves that untouched. */
final class InPlace {
  private InPlace() {}

  /** Copies into the image's own arrays, which scripts and processors may hold on to. */
  static void replace(InputImage input, IntFunction<Object> result, String infoLine) {
    ImagePlus image = input.image();
    if (image.getProcessor() == null) {
      throw new FilterException("The image was closed while it was being filtered.");
    }
    // As in ImageJ, one plane can be undone and a stack cannot.
    if (input.planes() == 1 && !Prefs.disableUndo) {
      image.getProcessor().snapshot();
      Undo.setup(Undo.FILTER, image);
    } else {
      image.getProcessor().setSnapshotPixels(null);
      Undo.reset();
    }
    int length = image.getWidth() * image.getHeight();
    Parallel.forEach(
        input.planes(), i -> System.arraycopy(result.apply(i), 0, input.plane(i), 0, length));
    ResultImage.addInfo(image, image.getInfoProperty(), infoLine);
    image.changes = true;
    if (image.isComposite()) {
      ((CompositeImage) image).setChannelsUpdated();
    }
    image.updateAndDraw();
  }
}
