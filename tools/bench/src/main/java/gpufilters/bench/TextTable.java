package gpufilters.bench;

import static gpufilters.bench.Result.CLIJ2;
import static gpufilters.bench.Result.CLONE;
import static gpufilters.bench.Result.CUPY;
import static gpufilters.bench.Result.DEVICE_COPY;
import static gpufilters.bench.Result.END_TO_END;
import static gpufilters.bench.Result.FLOAT_ROUND_TRIP;
import static gpufilters.bench.Result.GARBAGE;
import static gpufilters.bench.Result.IMAGEJ;
import static gpufilters.bench.Result.KERNEL;
import static gpufilters.bench.Result.OPENCV;
import static gpufilters.bench.Result.OURS;
import static gpufilters.bench.Result.ROUND_TRIP;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A run's figures as text. */
final class TextTable {
  private record Column(String title, String contestant, String measure) {}

  private static final List<Column> COLUMNS =
      List.of(
          new Column("end to end", OURS, END_TO_END),
          new Column("round trip", OURS, ROUND_TRIP),
          new Column("round trip to 32-bit", OURS, FLOAT_ROUND_TRIP),
          new Column("kernel", OURS, KERNEL),
          new Column("copy", OURS, DEVICE_COPY),
          new Column("clone", OURS, CLONE),
          new Column("garbage, MB", OURS, GARBAGE),
          new Column("ImageJ", IMAGEJ, END_TO_END),
          new Column("CLIJ2", CLIJ2, END_TO_END),
          new Column("kernel", CLIJ2, KERNEL),
          new Column("CuPy", CUPY, END_TO_END),
          new Column("kernel", CUPY, KERNEL),
          new Column("CuPy's FFT", Result.CUPY_FFT, END_TO_END),
          new Column("kernel", Result.CUPY_FFT, KERNEL),
          new Column("OpenCV", OPENCV, END_TO_END));

  private TextTable() {}

  static String of(Results results) {
    StringBuilder text = new StringBuilder();
    results.all().stream()
        .filter(row -> row.runs() > 0)
        .map(row -> row.subject().contestant() + " on " + row.subject().device() + "\n")
        .distinct()
        .sorted()
        .forEach(text::append);
    text.append(warmRuns(results));
    for (Result row : results.all()) {
      String name = row.subject().name();
      if (row.isFailure()) {
        text.append(name + " " + row.subject().contestant() + " " + row.note() + "\n");
      } else if (row.measure().equals(FLOAT_ROUND_TRIP)) {
        double time = results.median(name, OURS, END_TO_END);
        text.append(name + ": " + number(time / results.median(name, OURS, ROUND_TRIP)))
            .append(" x the round trip, " + number(time / row.median()) + " x that to 32-bit\n");
      } else if (COLUMNS.stream().noneMatch(column -> column.measure().equals(row.measure()))) {
        String unit = name.equals(Startup.HEAP) ? " MB beyond input and output" : " ms";
        text.append(name + ", " + row.measure() + ": " + number(row.median()) + unit + "\n");
      }
    }
    return text.toString();
  }

  private static String warmRuns(Results results) {
    List<Result> cases =
        results.ours().stream()
            .filter(row -> row.measure().equals(END_TO_END) && row.runs() > 0)
            .toList();
    if (cases.isEmpty()) {
      return "";
    }
    List<List<String>> columns = new ArrayList<>();
    columns.add(cells("case", cases.stream().map(TextTable::name).toList(), "-"));
    columns.add(cells("Mpx", cases.stream().map(TextTable::megapixels).toList(), ""));
    for (Column column : COLUMNS) {
      List<String> cells = cases.stream().map(row -> cell(results, row, column)).toList();
      if (!cells.stream().allMatch(String::isEmpty)) {
        columns.add(cells(column.title(), cells, ""));
      }
    }
    StringBuilder text =
        new StringBuilder("Median ms of warm runs (half the interquartile range, in %)\n");
    for (int line = 0; line <= cases.size(); line++) {
      int index = line;
      String joined = columns.stream().map(all -> all.get(index)).collect(Collectors.joining("  "));
      text.append(joined.stripTrailing()).append('\n');
    }
    return text.toString();
  }

  /** Marks a case that auto gave to the Java engine although there is a GPU. */
  private static String name(Result row) {
    boolean elsewhere = row.subject().gpu() && row.subject().ranInJava();
    return row.subject().name() + (elsewhere ? " (Java)" : "");
  }

  private static String megapixels(Result row) {
    return number(row.subject().pixels() / 1e6);
  }

  private static List<String> cells(String title, List<String> below, String alignment) {
    List<String> cells = new ArrayList<>(List.of(title));
    cells.addAll(below);
    String format = "%" + alignment + cells.stream().mapToInt(String::length).max().orElse(1) + "s";
    return cells.stream().map(cell -> String.format(Locale.ROOT, format, cell)).toList();
  }

  private static String cell(Results results, Result ours, Column column) {
    return results
        .find(ours.subject().name(), column.contestant(), column.measure())
        .map(TextTable::figure)
        .orElse("");
  }

  private static String figure(Result row) {
    if (row.runs() == 0) {
      return row.isFailure() ? "failed" : row.note();
    }
    long spread = Math.round(50 * (row.upper() - row.lower()) / row.median());
    return number(row.median()) + (row.runs() > 1 ? "(" + spread + ")" : "");
  }

  /** Three significant digits, or all before the point. */
  static String number(double value) {
    if (!Double.isFinite(value)) {
      return String.valueOf(value);
    }
    if (Math.abs(value) >= 100) {
      return String.valueOf(Math.round(value));
    }
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
