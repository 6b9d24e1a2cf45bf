package gpufilters.filter;

import gpufilters.image.Region;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * All that an operation may read for one target, pulled once, however often it then asks.
 *
 * @param <B> an engine's block of pixels
 */
final class Fetched<B> implements Supply<B> {
  private final Map<Region, B> blocks = new LinkedHashMap<>();

  Fetched(Supply<B> input, Operation reader, Region target) {
    Optional<Outside> border = reader.widestBorder();
    if (!border.isPresent()) {
      blocks.put(target, input.get(target));
      return;
    }
    Outside outside = border.get();
    for (Piece piece : Piece.of(outside.reach(target, reader.halo()), outside.image())) {
      blocks.put(piece.inImage(), input.get(piece.inImage()));
    }
  }

  @Override
  public B get(Region region) {
    for (Map.Entry<Region, B> piece : blocks.entrySet()) {
      if (piece.getKey().contains(region)) {
        return piece.getValue();
      }
    }
    throw new IllegalStateException("An operation read " + region + ", beyond its halo");
  }
}
