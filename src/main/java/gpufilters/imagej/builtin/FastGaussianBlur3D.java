package gpufilters.imagej.builtin;

import gpufilters.Filter;
import ij.ImagePlus;
import ij.plugin.GaussianBlur3D;
import ij.plugin.PlugIn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** ImageJ's Gaussian Blur 3D, with our engines under its own dialog. */
public final class FastGaussianBlur3D implements PlugIn {
  @Override
  public void run(String argument) {
    Dialog3D.run(new GaussianBlur3D(), argument, "sigma", FastGaussianBlur3D::blur);
  }

  private static void blur(ImagePlus image, double[] sigmas) {
    List<Object> planes = new ArrayList<>();
    List<Object> results = new ArrayList<>();
    boolean blurs =
        Arrays.stream(sigmas).allMatch(sigma -> sigma >= 0) && Arrays.stream(sigmas).sum() > 0;
    for (List<Object> volume : volumes(image)) {
      List<Object> result =
          !blurs
              ? null
              : Shortcut.filter(
                  image.getWidth(),
                  image.getHeight(),
                  volume,
                  () -> Filter.gaussian(sigmas[0], sigmas[1], sigmas[2]));
      if (result == null) {
        results.clear();
        GaussianBlur3D.blur(image, sigmas[0], sigmas[1], sigmas[2]);
        return;
      }
      planes.addAll(volume);
      results.addAll(result);
    }
    image.deleteRoi();
    for (int i = 0; i < planes.size(); i++) {
      System.arraycopy(results.get(i), 0, planes.get(i), 0, image.getWidth() * image.getHeight());
    }
    if (sigmas[2] > 0) {
      image.updateAndDraw();
    }
  }

  /** A hyperstack with one slice is blurred through time, and any other stack as one volume. */
  private static List<List<Object>> volumes(ImagePlus image) {
    List<Object> planes = Shortcut.planesOf(image.getStack());
    int channels = image.isHyperStack() ? image.getNChannels() : 1;
    int depth =
        image.isHyperStack() && image.getNSlices() > 1
            ? image.getNSlices()
            : planes.size() / channels;
    List<List<Object>> volumes = new ArrayList<>();
    for (int start = 0; start < planes.size(); start += channels * depth) {
      for (int channel = 0; channel < channels; channel++) {
        List<Object> volume = new ArrayList<>();
        for (int z = 0; z < depth; z++) {
          volume.add(planes.get(start + z * channels + channel));
        }
        volumes.add(volume);
      }
    }
    return volumes;
  }
}
