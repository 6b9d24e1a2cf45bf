package gpufilters.installed;

import ij.ImagePlus;
import ij.ImageStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** A simulated microscope image, with objects at known places. */
final class Specimen {
  static final int SIDE = 192;

  private final Random random = new Random(1);
  private final List<Place> objects = new ArrayList<>();

  /** Objects that lie no closer than a gap to one another, and half of it to the edge. */
  Specimen(int count, int gap, int firstPlane, int lastPlane) {
    while (objects.size() < count) {
      Place next =
          new Place(
              gap / 2 + random.nextInt(SIDE - gap),
              gap / 2 + random.nextInt(SIDE - gap),
              random.nextInt(firstPlane, lastPlane + 1));
      if (distance(next.x, next.y) >= gap) {
        objects.add(next);
      }
    }
  }

  List<Place> objects() {
    return objects;
  }

  /** To the nearest object, in the plane. */
  double distance(double x, double y) {
    return objects.stream().mapToDouble(each -> each.distance(x, y)).min().orElse(SIDE);
  }

  /** 1 inside an object of this radius and 0 outside, with a soft rim. */
  double discs(int x, int y, double radius) {
    return 1 / (1 + Math.exp(1.5 * (distance(x, y) - radius)));
  }

  /** A 16-bit image of this light, with the shot noise of a camera. */
  ImagePlus image(int planes, Light light) {
    DoubleUnaryOperator camera = photons -> photons + Math.sqrt(photons) * random.nextGaussian();
    ImageStack stack = ImageStack.create(SIDE, SIDE, planes, 16);
    for (int z = 0; z < planes; z++) {
      for (int i = 0; i < SIDE * SIDE; i++) {
        stack.setVoxel(
            i % SIDE, i / SIDE, z, camera.applyAsDouble(light.at(i % SIDE, i / SIDE, z)));
      }
    }
    return new ImagePlus("specimen", stack);
  }

  static double bell(double distance, double sigma) {
    return Math.exp(-distance * distance / (2 * sigma * sigma));
  }

  /** The photons that reach a pixel. */
  interface Light {
    double at(int x, int y, int plane);
  }

  /** An object's centre. Planes count from 0. */
  record Place(int x, int y, int plane) {
    double distance(double fromX, double fromY) {
      return Math.sqrt((x - fromX) * (x - fromX) + (y - fromY) * (y - fromY));
    }
  }
}
