package gpufilters.cli.image;

import gpufilters.FilterException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The order of a sequence's files, by the numbers in their names. */
final class Numbering {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final String NARROW = " Pick the files of one sequence with --glob.";

  private Numbering() {}

  private record Numbered(Path file, List<BigInteger> numbers) {}

  /** The names must differ only in their numbers, and one of those must count up by one. */
  static List<Path> inOrder(List<Path> files) {
    List<Numbered> sorted = new ArrayList<>();
    for (Path file : files) {
      if (!pattern(file).equals(pattern(files.get(0)))) {
        throw new FilterException(
            ("The names " + name(files.get(0)) + " and " + name(file))
                + " differ in more than their numbers."
                + NARROW);
      }
      Stream<MatchResult> numbers = NUMBER.matcher(name(file)).results();
      sorted.add(new Numbered(file, numbers.map(each -> new BigInteger(each.group())).toList()));
    }
    sorted.sort(
        Comparator.comparing(each -> each.numbers().toArray(BigInteger[]::new), Arrays::compare));
    int reached = 1;
    for (int field = 0; field < sorted.get(0).numbers().size(); field++) {
      reached = Math.max(reached, countedUp(sorted, field));
    }
    if (reached < sorted.size()) {
      throw broken(sorted.get(reached - 1), sorted.get(reached));
    }
    return sorted.stream().map(Numbered::file).toList();
  }

  private static int countedUp(List<Numbered> sorted, int field) {
    int count = 1;
    while (count < sorted.size()
        && rise(sorted.get(count - 1), sorted.get(count), field).equals(BigInteger.ONE)) {
      count++;
    }
    return count;
  }

  private static BigInteger rise(Numbered from, Numbered to, int field) {
    return to.numbers().get(field).subtract(from.numbers().get(field));
  }

  private static FilterException broken(Numbered last, Numbered next) {
    String names = name(last.file()) + " and " + name(next.file());
    if (last.numbers().equals(next.numbers())) {
      return new FilterException(names + " have the same number." + NARROW);
    }
    boolean restarts =
        IntStream.range(0, last.numbers().size()).anyMatch(i -> rise(last, next, i).signum() < 0);
    return new FilterException(
        restarts
            ? "The numbers start again between " + names + "." + NARROW
            : "There is a gap in the numbers between " + names + ". Add the missing files.");
  }

  private static String pattern(Path file) {
    return NUMBER.matcher(name(file)).replaceAll("0").toLowerCase(Locale.ROOT);
  }

  private static String name(Path file) {
    return file.getFileName().toString();
  }
}
