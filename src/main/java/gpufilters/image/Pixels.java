package gpufilters.image;

import java.lang.reflect.Array;

/** Copies between arrays of any type that hold boxes of one plane, as ImageJ's do. */
public final class Pixels {
  private Pixels() {}

  public static Object crop(Object plane, Region held, Region part) {
    Object cut =
        Array.newInstance(plane.getClass().getComponentType(), part.width() * part.height());
    copy(plane, held, cut, part, part);
    return cut;
  }

  public static void copy(Object from, Region fromBox, Object to, Region toBox, Region part) {
    for (int y = part.y(); y < part.end(Axis.Y); y++) {
      int source = (y - fromBox.y()) * fromBox.width() + part.x() - fromBox.x();
      int target = (y - toBox.y()) * toBox.width() + part.x() - toBox.x();
      System.arraycopy(from, source, to, target, part.width());
    }
  }
}
