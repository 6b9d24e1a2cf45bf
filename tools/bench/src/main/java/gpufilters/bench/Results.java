package gpufilters.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;

/** The figures of one run. Its processes append to one CSV file, one after another. */
final class Results {
  private static final String HEADER =
      "case,contestant,measure,device,gpu,pixels,runs,median,lower,upper,note";

  private final Map<List<String>, Result> rows = new LinkedHashMap<>();

  /** Of two rows for one figure, the later counts. */
  Results(List<Result> results) {
    for (Result row : results) {
      rows.put(List.of(row.subject().name(), row.subject().contestant(), row.measure()), row);
    }
  }

  static Results read(Path file) throws IOException {
    return new Results(Csv.rows(Files.readString(file)).stream().map(Results::parse).toList());
  }

  private static Result parse(CSVRecord row) {
    return new Result(
        new Result.Subject(
            row.get("case"),
            row.get("contestant"),
            row.get("device"),
            Boolean.parseBoolean(row.get("gpu")),
            Long.parseLong(row.get("pixels"))),
        row.get("measure"),
        Integer.parseInt(row.get("runs")),
        Double.parseDouble(row.get("median")),
        Double.parseDouble(row.get("lower")),
        Double.parseDouble(row.get("upper")),
        row.get("note"));
  }

  /** Starts an empty file, replacing that of an earlier run. */
  static void create(Path file) throws IOException {
    Files.writeString(file, HEADER + Csv.FORMAT.getRecordSeparator());
  }

  static void append(Path file, Result row) throws IOException {
    try (CSVPrinter out =
        Csv.FORMAT.print(Files.newBufferedWriter(file, StandardOpenOption.APPEND))) {
      Result.Subject subject = row.subject();
      out.printRecord(
          subject.name(),
          subject.contestant(),
          row.measure(),
          subject.device(),
          subject.gpu(),
          subject.pixels(),
          row.runs(),
          (float) row.median(),
          (float) row.lower(),
          (float) row.upper(),
          row.note());
    }
  }

  List<Result> all() {
    return List.copyOf(rows.values());
  }

  List<Result> ours() {
    return rows.values().stream().filter(Result::isOurs).toList();
  }

  Optional<Result> find(String name, String contestant, String measure) {
    return Optional.ofNullable(rows.get(List.of(name, contestant, measure)));
  }

  /** NaN if it was not measured. */
  double median(String name, String contestant, String measure) {
    return find(name, contestant, measure).map(Result::median).orElse(Double.NaN);
  }
}
