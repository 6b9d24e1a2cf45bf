package gpufilters.options;

import gpufilters.FilterException;
import gpufilters.syntax.Words;
import java.util.Arrays;
import java.util.BitSet;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of {@code channels}: some of an image's channels, such as 1,3-4. */
public final class Channels {
  private static final int MOST = 1_000_000;
  private static final Pattern RANGE =
      Pattern.compile("\\h*(\\d{1,9})\\h*(?:\\p{Pd}\\h*(\\d{1,9})\\h*)?");

  private final BitSet numbers = new BitSet();

  /** Users count from 1. */
  public Channels(int... channels) {
    if (channels.length == 0) {
      throw new FilterException("channels names no channel. Give at least one.");
    }
    Arrays.stream(channels).forEach(channel -> add(channel, channel));
  }

  Channels(String text) {
    for (String part : text.split(",", -1)) {
      Matcher range = RANGE.matcher(part);
      if (!range.matches()) {
        throw new FilterException(
            "channels cannot be "
                + Words.quote(text)
                + ". Write numbers and ranges, as in channels=1,3-4.");
      }
      add(
          Integer.parseInt(range.group(1)),
          Integer.parseInt(range.group(range.group(2) == null ? 1 : 2)));
    }
  }

  private void add(int first, int last) {
    if (first < 1 || last < first || last > MOST) {
      String given = first == last ? "" + first : first + "-" + last;
      throw new FilterException(
          "channels cannot hold "
              + given
              + ". Channels count from 1 to "
              + MOST
              + ", and a range goes up.");
    }
    numbers.set(first, last + 1);
  }

  /** Images count from 0. */
  public boolean hasIndex(int index) {
    return numbers.get(index + 1);
  }

  public int highest() {
    return numbers.length() - 1;
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",");
    for (int first = numbers.nextSetBit(0), end; first >= 0; first = numbers.nextSetBit(end)) {
      end = numbers.nextClearBit(first);
      text.add(first + (end - first > 1 ? "-" + (end - 1) : ""));
    }
    return text.toString();
  }
}
