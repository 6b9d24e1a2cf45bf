package gpufilters.cli.image;

import java.util.List;

/**
 * How a channel is shown, as far as every format can say it.
 *
 * @param name empty if it has none
 * @param colour 0xRRGGBB
 * @param min the value shown as black, or NaN
 * @param max the value shown brightest, or NaN
 */
public record Channel(String name, int colour, double min, double max) {
  public static final int WHITE = 0xffffff;

  public static final List<Channel> RGB =
      List.of(of("Red", 0xff0000), of("Green", 0x00ff00), of("Blue", 0x0000ff));

  public static Channel of(String name, int colour) {
    return new Channel(name, colour, Double.NaN, Double.NaN);
  }

  public boolean hasRange() {
    return min < max && Double.isFinite(max - min);
  }
}
