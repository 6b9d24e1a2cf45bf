package gpufilters.imagej.dialog;

/** The masks that the Convolve dialog offers. */
enum MaskPreset {
  SHARPEN("Sharpen", "-1 -1 -1\n-1 12 -1\n-1 -1 -1"),
  SOBEL_X("Sobel x", "-1 0 1\n-2 0 2\n-1 0 1"),
  SOBEL_Y("Sobel y", "-1 -2 -1\n0 0 0\n1 2 1"),
  LAPLACIAN("Laplacian", "0 1 0\n1 -4 1\n0 1 0"),
  LAPLACIAN_OF_GAUSSIAN(
      "Laplacian of Gaussian", "0 0 1 0 0\n0 1 2 1 0\n1 2 -16 2 1\n0 1 2 1 0\n0 0 1 0 0"),
  BINOMIAL("Binomial 5x5", "1 4 6 4 1\n4 16 24 16 4\n6 24 36 24 6\n4 16 24 16 4\n1 4 6 4 1");

  final String label;
  final String text;

  MaskPreset(String label, String text) {
    this.label = label;
    this.text = text;
  }
}
