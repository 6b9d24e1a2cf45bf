package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Channel;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.Remarks;
import ij.measure.Calibration;
import java.util.List;

/**
 * One image in TIFF files, as their notes describe it.
 *
 * @param shape the axes that the pages run through, the slowest first, and then those of a page
 * @param looks one for each channel, or none
 */
record Series(
    List<Page> pages,
    List<Dimension> shape,
    Calibration scale,
    List<Channel> looks,
    Remarks remarks) {

  Series {
    for (int i = 1; i < pages.size(); i++) {
      if (!pages.get(i).layout().goesWith(pages.get(0).layout())) {
        throw new FilterException(
            ("Page " + (i + 1) + " differs from the first in its size, type or tiles, but is")
                + " described as a plane of the same image. Save the image again.");
      }
    }
  }

  /** The pages, which must be as many as these axes have places, are the image's planes. */
  static Series of(List<Page> pages, List<Dimension> outer, Calibration scale, Remarks remarks) {
    checkPlanes(Dimension.product(outer), pages.size());
    List<Dimension> shape =
        Dimension.joined(Dimension.squeezed(outer), pages.get(0).layout().dimensions());
    return new Series(pages, shape, scale, List.of(), remarks);
  }

  /** Pages of which nothing is known, with the scale that the file states. */
  static Series plain(TiffFile file, List<Page> pages) {
    return stating(file, pages, List.of(new Dimension(Dimension.UNKNOWN, pages.size())));
  }

  /** Pages on these axes, with the scale that the file states. */
  static Series stating(TiffFile file, List<Page> pages, List<Dimension> outer) {
    Remarks remarks = new Remarks();
    return of(pages, outer, PixelSize.of(file, remarks), remarks);
  }

  static void checkPlanes(double described, int stored) {
    if (described != stored) {
      throw new UnknownAxesException(
          ("The description counts " + (long) described + " planes, but the file holds " + stored)
              + ": it is incomplete, was added to, or is one file of several.");
    }
  }

  Series withLooks(List<Channel> channels) {
    return new Series(pages, shape, scale, channels, remarks);
  }

  PageLayout layout() {
    return pages.get(0).layout();
  }
}
