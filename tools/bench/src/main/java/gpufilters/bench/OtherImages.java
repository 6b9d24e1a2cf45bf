package gpufilters.bench;

import gpufilters.FilterException;
import gpufilters.benchmark.Scene;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import ij.ImagePlus;
import ij.ImageStack;
import ij.io.Opener;
import ij.process.ImageProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Noise and real images, on which each case's filter is checked besides its timed image. */
final class OtherImages {
  private static final Region NOISE_PLANE = Region.ofSize(1021, 769, 1);
  private static final Region NOISE_VOLUME = Region.ofSize(131, 97, 61);

  private final List<ImagePlus> real = new ArrayList<>();
  private final Map<PixelType, List<ImagePlus>> byType = new EnumMap<>(PixelType.class);

  /** Without a folder there is only noise. */
  OtherImages(Path folder) throws IOException {
    if (folder == null) {
      return;
    }
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(OtherImages::isImage).sorted().toList()) {
        ImagePlus image = new Opener().openImage(file.toAbsolutePath().toString());
        if (image == null) {
          throw new FilterException("ImageJ cannot open " + file);
        }
        real.add(image);
      }
    }
    if (real.isEmpty()) {
      throw new FilterException(folder + " holds no TIFF or PNG image");
    }
  }

  private static boolean isImage(Path file) {
    return file.getFileName().toString().matches("(?i)[^.].*\\.(tiff?|png)");
  }

  /** The images take the case's type, so that they reach the very kernels that were timed. */
  List<ImagePlus> suiting(Case benchCase) {
    return byType.computeIfAbsent(benchCase.input().type(), this::convertAll).stream()
        .filter(image -> !benchCase.is3D() || image.getStackSize() > 1)
        .toList();
  }

  private List<ImagePlus> convertAll(PixelType type) {
    List<ImagePlus> images = new ArrayList<>();
    images.add(Scene.NOISE.image(NOISE_PLANE, type));
    images.add(Scene.NOISE.image(NOISE_VOLUME, type));
    for (ImagePlus image : real) {
      ImageStack stack = new ImageStack(image.getWidth(), image.getHeight());
      for (int n = 1; n <= image.getStackSize(); n++) {
        stack.addSlice(convert(image.getStack().getProcessor(n), type));
      }
      images.add(new ImagePlus(image.getTitle(), stack));
    }
    return images;
  }

  private static ImageProcessor convert(ImageProcessor plane, PixelType type) {
    ImageProcessor values = plane.convertToFloat().duplicate();
    // The comparison's bound on float sums holds only where no terms cancel.
    values.abs();
    values.resetMinAndMax();
    return switch (type) {
      case UINT8 -> values.convertToByte(values.getMax() > type.maxLevel());
      case UINT16 -> values.convertToShort(values.getMax() > type.maxLevel());
      case FLOAT32 -> values;
    };
  }
}
