package gpufilters.installed.inside;

import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.Prefs;
import ij.WindowManager;
import ij.gui.ImageCanvas;
import ij.process.ColorProcessor;
import ij.process.ImageProcessor;
import java.awt.AWTException;
import java.awt.Rectangle;
import java.awt.Robot;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests that open the filters' dialogs as a new user finds them. */
abstract class InDialogs extends InImageJ {
  @BeforeEach
  void forgetValues() {
    for (String name : new String[] {"gaussian", "median", "convolve", "chain"}) {
      Prefs.set("gpufilters.dialog." + name, null);
    }
  }

  /** The options of the last command, from the current image's Info. */
  static String lastOptions() {
    return WindowManager.getCurrentImage().getInfoProperty();
  }

  /** The colours that these pixels have with another image's LUTs and display ranges. */
  static int[] looksOf(ImagePlus pixels, ImagePlus settings) {
    ImagePlus shown = new ImagePlus("", pixels.getStack().duplicate());
    if (settings.isComposite()) {
      CompositeImage composite = new CompositeImage(shown, IJ.COMPOSITE);
      composite.setLuts(settings.getLuts());
      shown = composite;
    } else if (settings.getBitDepth() != 24) {
      shown.setDisplayRange(settings.getDisplayRangeMin(), settings.getDisplayRangeMax());
    }
    return colours(new ColorProcessor(shown.getImage()));
  }

  static void awaitOnScreen(ImagePlus image, int[] expected) throws AWTException {
    Robot robot = new Robot();
    ImageCanvas canvas = image.getCanvas();
    Desktop.await(
        "the picture",
        () ->
            Arrays.equals(
                expected,
                colours(
                    new ColorProcessor(
                        robot.createScreenCapture(
                            new Rectangle(canvas.getLocationOnScreen(), canvas.getSize()))))));
  }

  private static int[] colours(ImageProcessor picture) {
    return Arrays.stream((int[]) picture.getPixels()).map(pixel -> pixel & 0xffffff).toArray();
  }
}
