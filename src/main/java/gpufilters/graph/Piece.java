package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A part of a reach that crosses no edge of the image, and where the wrap border finds it. */
final class Piece {
  final Region inReach;
  final Region inImage;

  private Piece(Region inReach, Region inImage) {
    this.inReach = inReach;
    this.inImage = inImage;
  }

  static List<Piece> of(Region reach, Region image) {
    List<Piece> pieces = Collections.singletonList(new Piece(reach, reach));
    if (image.contains(reach)) {
      return pieces;
    }
    for (Axis axis : Axis.SPACE) {
      List<Piece> cut = new ArrayList<>();
      for (Piece piece : pieces) {
        int from = reach.start(axis);
        while (from < reach.end(axis)) {
          int wrapped = Math.floorMod(from, image.size(axis));
          int size = Math.min(reach.end(axis) - from, image.size(axis) - wrapped);
          cut.add(
              new Piece(
                  piece.inReach.with(axis, from, size), piece.inImage.with(axis, wrapped, size)));
          from += size;
        }
      }
      pieces = cut;
    }
    return pieces;
  }
}
