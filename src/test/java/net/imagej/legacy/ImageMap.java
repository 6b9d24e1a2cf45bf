package net.imagej.legacy;

import java.util.HashMap;
import java.util.Map;

/** Which Dataset stands for which window. The Dataset itself has no LUTs or display ranges. */
public final class ImageMap {
  private final Map<Object, Display> displays = new HashMap<>();

  public void register(Object image, Object dataset) {
    displays.put(image, new Display(dataset));
  }

  public Display lookupDisplay(Object image) {
    return displays.get(image);
  }

  public record Display(Object dataset) {
    public boolean isDisplaying(Object other) {
      return dataset == other;
    }
  }
}
