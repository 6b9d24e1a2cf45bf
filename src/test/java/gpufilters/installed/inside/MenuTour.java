package gpufilters.installed.inside;

import ij.IJ;
import ij.ImagePlus;
import ij.WindowManager;
import java.io.File;
import java.util.function.UnaryOperator;

/** Puts each image of a folder through the four main filters' menu entries. It is in Java 8. */
public final class MenuTour {
  private MenuTour() {}

  /** The arguments are the folders of the images and of the results. */
  public static void main(String[] arguments) {
    int exitCode = 1;
    try {
      Desktop.start();
      for (File file : new File(arguments[0]).listFiles()) {
        ImagePlus image = Desktop.show(IJ.openImage(file.getPath()));
        String prefix = new File(arguments[1], file.getName()).getPath();
        filter(
            image,
            "GPU Gaussian Blur...",
            dialog -> dialog.type("Sigma", "2.5"),
            prefix + "-gaussian.tif");
        filter(
            image,
            "GPU Box...",
            dialog -> dialog.type("Radius", "3").choose("disc"),
            prefix + "-box.tif");
        filter(
            image, "GPU Median...", dialog -> dialog.type("Radius", "4"), prefix + "-median.tif");
        filter(
            image,
            "GPU Convolve...",
            dialog -> dialog.typeInArea("1 2 0\n2 5 3\n1 4 1").tick("Normalize", true),
            prefix + "-convolve.tif");
        Desktop.closeImages();
      }
      exitCode = 0;
    } catch (RuntimeException | AssertionError e) {
      e.printStackTrace();
    } finally {
      System.exit(exitCode);
    }
  }

  private static void filter(
      ImagePlus image, String label, UnaryOperator<DialogDriver> fillIn, String path) {
    WindowManager.setCurrentWindow(image.getWindow());
    fillIn.apply(Desktop.open(label)).finish("OK");
    ImagePlus result = WindowManager.getCurrentImage();
    if (result == image) {
      throw new AssertionError(label + " made no new image current");
    }
    IJ.saveAsTiff(result, path);
    result.close();
  }
}
