package gpufilters.bench;

import java.io.IOException;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The dialect of the cases and the results: a header row, and comments after a hash. */
final class Csv {
  static final CSVFormat FORMAT =
      CSVFormat.DEFAULT.builder().setCommentMarker('#').setTrim(true).get();

  private Csv() {}

  static List<CSVRecord> rows(String text) throws IOException {
    String withoutByteOrderMark = text.replace("\uFEFF", "");
    CSVFormat withHeader = FORMAT.builder().setHeader().get();
    try (CSVParser parser = CSVParser.parse(withoutByteOrderMark, withHeader)) {
      return parser.getRecords();
    }
  }
}
