package gpufilters.installed.inside;

import static org.assertj.core.api.Assertions.assertThat;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.gui.Roi;
import ij.text.TextWindow;
import java.awt.Dialog;
import java.awt.event.WindowEvent;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** The base of tests that run inside a real ImageJ. */
abstract class InImageJ {
  @BeforeAll
  static void startImageJ() {
    Desktop.start();
  }

  @AfterEach
  void leavesNoDialogOpen() {
    List<Dialog> open = Desktop.dialogs();
    open.forEach(
        dialog -> dialog.dispatchEvent(new WindowEvent(dialog, WindowEvent.WINDOW_CLOSING)));
    Desktop.closeImages();
    assertThat(open).isEmpty();
    if (WindowManager.getWindow("Exception") instanceof TextWindow trace) {
      String text = trace.getTextPanel().getText();
      trace.close(false);
      throw new AssertionError(text);
    }
  }

  /** What ImageJ's own command makes of a copy of the image, under the same selection. */
  static ImagePlus byImageJ(ImagePlus image, String command, String options) {
    ImagePlus copy = new ImagePlus("copy", image.getStack().duplicate());
    copy.setRoi(image.getRoi() == null ? null : (Roi) image.getRoi().clone());
    IJ.run(copy, command, options + " stack");
    return copy;
  }
}
