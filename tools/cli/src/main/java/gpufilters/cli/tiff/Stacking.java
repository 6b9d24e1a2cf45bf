package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Channel;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageInfo;
import gpufilters.image.Region;
import ij.measure.Calibration;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * What a TIFF file's description says its pages are.
 *
 * @param channels those that have pages of their own: an RGB page is one
 * @param pageOf the page for a plane's number in the order of channel, slice and frame
 */
record Stacking(
    int channels,
    int slices,
    int frames,
    IntUnaryOperator pageOf,
    Calibration calibration,
    List<Channel> looks) {

  ImageInfo describe(PageLayout page) {
    int samples = FileLimits.side((long) channels * page.samples(), "the channels");
    Region bounds = Region.ofSize(page.width(), page.height(), slices, samples, frames);
    return new ImageInfo(bounds, page.type(), page.signed(), page.isRgb(), calibration, looks);
  }

  /** Finds the pages when they run through the axes in an order such as ZCT, fastest first. */
  static IntUnaryOperator inOrder(String order, int channels, int slices, int frames) {
    int[] sizes = {channels, slices, frames};
    return plane -> {
      int[] position = {plane % channels, plane / channels % slices, plane / channels / slices};
      int page = 0;
      for (int i = order.length() - 1; i >= 0; i--) {
        int axis = "CZT".indexOf(order.charAt(i));
        page = page * sizes[axis] + position[axis];
      }
      return page;
    };
  }

  static void checkPlanes(double described, int stored) {
    if (described != stored) {
      throw new FilterException(
          "The description counts "
              + (long) described
              + " planes, but the file holds "
              + stored
              + ": it is incomplete, or one file of several.");
    }
  }
}
