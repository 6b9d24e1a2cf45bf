package gpufilters.imagej.builtin;

import gpufilters.engine.Parallel;
import ij.CompositeImage;
import ij.IJ;
import ij.ImagePlus;
import ij.ImageStack;
import ij.LookUpTable;
import ij.Macro;
import ij.Undo;
import ij.WindowManager;
import ij.plugin.PlugIn;
import ij.plugin.Thresholder;
import ij.plugin.frame.Recorder;
import ij.process.ImageProcessor;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * ImageJ's Convert to Mask with a threshold for each plane. It takes one plane after another, and
 * so outlasts the filters before it. Here its processors do the same work on all cores.
 */
public final class FastThresholder implements PlugIn {
  private static final String DEFAULT = "Default";
  private static final int WHITE = 255;

  /** As the recorder writes it. MinError has two warnings, whose order in the Log would change. */
  private static final Pattern EACH_PLANE =
      Pattern.compile(
          " *(?:method=(?!MinError)(?<method>\\w+) +)?(?:background=(?<background>Default|Dark|Light) +)?"
              + "calculate(?<black> +black)? *");

  @Override
  public void run(String argument) {
    ImagePlus image = WindowManager.getCurrentImage();
    String options = Macro.getOptions();
    Matcher choices = EACH_PLANE.matcher(options == null ? "" : options);
    Shortcut shortcut = new Shortcut(argument.isEmpty() ? "Make Binary" : "Convert to Mask");
    if (!choices.matches() || !suits(image, choice(choices, "method"), shortcut)) {
      new Thresholder().run(argument);
      return;
    }
    boolean hadThreshold = image.isThreshold();
    Undo.reset();
    if (image.getBitDepth() != 8) {
      image.setStack(null, inBytes(image.getStack()));
    }
    ImageStack stack = image.getStack();
    String method = choice(choices, "method");
    String background = choice(choices, "background");
    Parallel.forEach(stack.size(), i -> binarise(stack.getProcessor(i + 1), method, background));
    showAsMask(image, stack, choices.group("black") != null, hadThreshold);
    shortcut.outcomes.ranOn("Java", stack.size());
    IJ.showProgress(1.0);
  }

  private static String choice(Matcher choices, String key) {
    return choices.group(key) == null ? DEFAULT : choices.group(key);
  }

  private static boolean suits(ImagePlus image, String method, Shortcut shortcut) {
    return image != null
        && image.getStackSize() > 1
        && IJ.isMacro()
        && !Recorder.recordInMacros
        && Arrays.asList(Thresholder.methods).contains(method)
        && shortcut.outcomes.holds(!Trial.isNeeded(), Trial.UNREAD)
        && shortcut.hasOwnArrays(image.getStack())
        && shortcut.isWorthwhile(
            (long) image.getWidth() * image.getHeight() * image.getStackSize());
  }

  /** Each plane is scaled by its own extremes. */
  private static ImageStack inBytes(ImageStack stack) {
    ImageProcessor[] planes = new ImageProcessor[stack.size()];
    Parallel.forEach(
        planes.length,
        i -> {
          ImageProcessor plane = stack.getProcessor(i + 1);
          plane.resetMinAndMax();
          planes[i] = plane.convertToByte(true);
        });
    ImageStack bytes = new ImageStack(stack.getWidth(), stack.getHeight());
    for (int i = 0; i < planes.length; i++) {
      bytes.addSlice(stack.getSliceLabel(i + 1), planes[i]);
    }
    return bytes;
  }

  private static void binarise(ImageProcessor plane, String method, String background) {
    if (DEFAULT.equals(method) && DEFAULT.equals(background)) {
      plane.setAutoThreshold(ImageProcessor.ISODATA2, ImageProcessor.NO_LUT_UPDATE);
    } else {
      plane.setAutoThreshold(method, !"Light".equals(background), ImageProcessor.NO_LUT_UPDATE);
    }
    int[] table = new int[WHITE + 1];
    Arrays.setAll(
        table,
        level -> plane.getMinThreshold() <= level && level <= plane.getMaxThreshold() ? WHITE : 0);
    plane.applyTable(table);
  }

  private static void showAsMask(
      ImagePlus image, ImageStack stack, boolean onBlack, boolean hadThreshold) {
    stack.setColorModel(LookUpTable.createGrayscaleColorModel(!onBlack));
    image.setStack(null, stack);
    image.getProcessor().setThreshold(WHITE, WHITE, ImageProcessor.NO_LUT_UPDATE);
    if (image.isComposite()) {
      ((CompositeImage) image).setMode(IJ.GRAYSCALE);
      ((CompositeImage) image).resetDisplayRanges();
      image.updateAndDraw();
    }
    if (hadThreshold) {
      if (image.getProcessor().getLutUpdateMode() != ImageProcessor.NO_LUT_UPDATE) {
        image.getProcessor().resetThreshold();
      }
      image.updateAndDraw();
    }
  }
}
