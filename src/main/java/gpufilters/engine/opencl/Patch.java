package gpufilters.engine.opencl;

import gpufilters.graph.Footprint;
import gpufilters.image.Axis;
import gpufilters.image.Region;

/** The neighbouring outputs that one work-item of patch.cl computes. */
final class Patch {
  private static final int ACROSS = 32;

  private final Footprint window;
  private final Region outputs;

  /** Grows along the window's longest axes, where neighbours share the most. */
  Patch(Footprint window, int count, int widest) {
    this.window = window;
    Region grown = Region.ofSize(1, 1, 1);
    while (grown.voxels() < count) {
      Axis best = Axis.Y;
      for (Axis axis : new Axis[] {Axis.Z, Axis.X}) {
        boolean allowed = window.radius(axis) > 0 && (axis != Axis.X || grown.width() < widest);
        if (allowed
            && window.span(axis) * grown.size(best) > window.span(best) * grown.size(axis)) {
          best = axis;
        }
      }
      grown = grown.with(best, 0, 2 * grown.size(best));
    }
    outputs = grown;
  }

  Footprint window() {
    return window;
  }

  Region outputs() {
    return outputs;
  }

  Program define(Program program) {
    for (Axis axis : Axis.SPACE) {
      program.define("PATCH_" + axis, outputs.size(axis));
      program.define("RADIUS_" + axis, window.radius(axis));
    }
    return program.define("PATCHES_ACROSS", ACROSS).define("WINDOW_SIZE", window.count());
  }

  Region grid(Region target, int group) {
    return WorkGroups.covering(
        target, ACROSS * outputs.width(), group / ACROSS * outputs.height(), outputs.depth());
  }
}
