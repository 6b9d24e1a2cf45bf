package gpufilters.cli.image;

import gpufilters.image.Axis;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a reader has to tell the user of an image. */
public final class Remarks {
  private final Set<String> notices = new LinkedHashSet<>();
  private final Map<Axis, String> doubts = new EnumMap<>(Axis.class);

  public void add(String notice) {
    notices.add(notice);
  }

  public void addAll(Remarks other) {
    notices.addAll(other.notices);
    doubts.putAll(other.doubts);
  }

  /** Says so if filtering costs pixels of this type some of their digits. */
  public void addConversion(StoredType stored) {
    if (stored.losesDigits()) {
      add(
          ("The pixels are " + stored.label() + ", and are converted to 32-bit floating-point,")
              + " which keeps about 7 digits, and whole numbers up to 16777216.");
    }
  }

  /** The place completes "The pixel size in ...". */
  public void addUnreadScale(String place) {
    add("The pixel size in " + place + " is not read, so the image has no scale.");
  }

  /** A notice that matters only to a filter that works along this axis. */
  public void addDoubt(Axis axis, String notice) {
    doubts.put(axis, notice);
  }

  /** All that there is to say, whatever the filter. */
  public List<String> all() {
    return Stream.concat(notices.stream(), doubts.values().stream()).toList();
  }

  public List<String> notices() {
    return List.copyOf(notices);
  }

  public Optional<String> doubt(Axis axis) {
    return Optional.ofNullable(doubts.get(axis));
  }
}
