package gpufilters.bench;

import ij.ImagePlus;

/** Keeps one generated image, since cases that share an image are listed together. */
final class LastInput {
  private Case.Input input;
  private ImagePlus image;

  ImagePlus get(Case.Input wanted) {
    if (!wanted.equals(input)) {
      input = wanted;
      image = wanted.generate();
    }
    return image;
  }
}
