package gpufilters.imagej.stack;

import gpufilters.engine.Monitor;
import gpufilters.graph.Node;
import gpufilters.image.Block;
import gpufilters.image.Pixels;
import gpufilters.image.Region;
import gpufilters.run.FilteredImage;
import ij.gui.Roi;

/** Has a filtered image fill ImageJ's planes, within the selection if there is one. */
final class ResultPlanes {
  final StackLayout layout;
  private final InputImage input;
  private final FilteredImage filtered;

  /** Null if whole planes are filtered. */
  final SelectedArea selection;

  ResultPlanes(InputImage input, FilteredImage filtered, Monitor notices) {
    this.input = input;
    this.filtered = filtered;
    layout =
        new StackLayout(
            filtered.bounds(), filtered.type(), input.isRgb() && filtered.type() == input.type());
    Roi roi = input.image().getRoi();
    boolean hasArea = roi != null && roi.isArea();
    Region image = input.bounds();
    selection =
        hasArea && filtered.depth() == null && !filtered.effects().ignoresSelection()
            ? new SelectedArea(roi, image.width(), image.height())
            : null;
    if (hasArea && filtered.effects().ignoresSelection()) {
      notices.notice("Subtract Background ignores the selection, as ImageJ's does.");
    } else if (hasArea && selection == null) {
      notices.notice(
          (filtered.projection() == null ? "A 3D filter" : "A projection")
              + " ignores the selection, as ImageJ's do.");
    } else if (hasArea && selection.isEmpty()) {
      notices.notice("The selection lies outside the image, so no pixel is changed.");
    }
  }

  /** The part of a box that is filtered. */
  Region target(Region box) {
    return selection == null ? box : selection.within(box);
  }

  PlaneSink inMemory(StackLayout planes) {
    return new PlaneSink(planes, filtered.effects().makesOpaque() ? null : input);
  }

  /** Returns the name of what did the work. */
  String fill(PlaneSink sink, Node end, Monitor monitor) {
    if (selection != null) {
      sink.select(selection, end.type() == input.type() ? this::asStored : this::asFloats);
    }
    return filtered.copy(end, target(sink.layout.box), sink, monitor);
  }

  private Object asStored(Region plane) {
    return Pixels.crop(input.arrayOf(plane), input.bounds(), input.locate(plane));
  }

  private float[] asFloats(Region plane) {
    Block stored = Block.allocate(plane, filtered.input().type());
    filtered.input().read(stored);
    float[] converted = new float[(int) plane.voxels()];
    for (int i = 0; i < converted.length; i++) {
      converted[i] = stored.get(i);
    }
    return converted;
  }

  /** One whole plane as it is at some node of the graph, filtered now. */
  Object plane(Node end, int index, Monitor monitor) {
    PlaneSink sink =
        inMemory(new StackLayout(layout.plane(index), filtered.type(end), layout.isRgb()));
    fill(sink, end, monitor);
    return sink.plane(0);
  }
}
