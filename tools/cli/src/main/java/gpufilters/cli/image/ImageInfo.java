package gpufilters.cli.image;

import gpufilters.FilterException;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.imagej.stack.Calibrated;
import ij.measure.Calibration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is known of an image besides its pixels.
 *
 * @param signed whether the file holds signed 16-bit values; in memory they are 32768 higher
 * @param rgb whether the channels are, three at a time, the colours of 8-bit RGB pixels
 * @param channels one for each channel, or none
 */
public record ImageInfo(
    Region bounds,
    PixelType type,
    boolean signed,
    boolean rgb,
    Calibration calibration,
    List<Channel> channels)
    implements Calibrated {
  private static final long MAX_PIXELS = 1L << 48;

  public ImageInfo {
    if (bounds.voxels() > MAX_PIXELS || bounds.planes() > Integer.MAX_VALUE) {
      throw new FilterException(
          "The header describes more than 2^48 pixels or 2^31 planes, which is the limit.");
    }
    if (channels.size() != bounds.size(Axis.C)) {
      channels = bounds.size(Axis.C) == 3 && rgb ? Channel.RGB : List.of();
    }
  }

  /** One plane, as in a PNG, JPEG, PGM or PPM file. */
  public static ImageInfo ofPicture(
      int width, int height, int channels, PixelType type, Calibration scale) {
    boolean rgb = channels == 3 && type == PixelType.UINT8;
    Region bounds = Region.ofSize(width, height, 1, channels, 1);
    return new ImageInfo(bounds, type, false, rgb, scale, List.of());
  }

  /**
   * This image once it is filtered.
   *
   * @param keepsRange whether the values stay like the input's, so that its display range suits
   */
  public ImageInfo filtered(Region size, PixelType result, boolean keepsRange) {
    boolean same = result == type;
    List<Channel> shown =
        keepsRange
            ? channels
            : channels.stream()
                .map(channel -> Channel.of(channel.name(), channel.colour()))
                .toList();
    return new ImageInfo(size, result, signed && same, rgb && same, calibration, shown);
  }

  public int size(Axis axis) {
    return bounds.size(axis);
  }

  /** The axes that the image has, in ImageJ's order, the slowest first. */
  public List<Axis> axes() {
    return Stream.of(Axis.T, Axis.Z, Axis.C, Axis.Y, Axis.X)
        .filter(axis -> size(axis) > 1 || axis == Axis.Y || axis == Axis.X)
        .toList();
  }

  /** Such as z=5, y=512, x=512. */
  public String sizes() {
    return axes().stream()
        .map(axis -> new Dimension(axis.name().charAt(0), size(axis)).toString())
        .collect(Collectors.joining(", "));
  }

  public long bytes() {
    return bounds.voxels() * type.bytes();
  }
}
