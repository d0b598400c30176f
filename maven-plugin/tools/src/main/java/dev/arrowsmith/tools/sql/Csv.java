package dev.arrowsmith.tools.sql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.input.SequenceReader;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Separated values under a header. */
final class Csv implements TextFormat {
  private static final int MOST_COLUMNS = 20_480;
  private static final int LINES_FOR_DETECTION = 20;

  /** The parser lets the input end inside quotes, but refuses this line there. */
  private static final String LAST_LINE = "\"end\"";

  /**
   * The values that survive Spark's inference of types. It would also take 01234, +4420, 12F and
   * "1,5" for numbers, and 12:30 for a time of today.
   */
  private static final Pattern TYPED =
      Pattern.compile(
          "(?i)(-?|\\+(?=\\d*\\.))(0|[1-9]\\d{0,37})?(\\.\\d*)?(e[-+]?\\d+)?|nan|-?inf(inity)?"
              + "|true|false|\\d{4}-\\d\\d?-\\d\\d?([ t].*)?");

  private final String separators;
  private final BitSet textColumns = new BitSet();
  private List<String> header = List.of();

  /** Takes the characters that may separate values, the usual one first. */
  Csv(String separators) {
    this.separators = separators;
  }

  @Override
  @SuppressWarnings(
      "StreamToIterable") // SequenceReader iterates once, and the lines may not fit in memory.
  public void copy(TextFile file, Writer copy) throws IOException {
    CsvParser parser = new CsvParser(dialect(file));
    long line = 1;
    long headerLine = 0;
    try (BufferedReader text = file.open()) {
      // The parser knows one kind of line end, and a file may have several.
      Stream<Reader> lines =
          Stream.concat(text.lines(), Stream.of(LAST_LINE)).map(s -> new StringReader(s + "\n"));
      parser.beginParsing(new SequenceReader(lines::iterator));
      while (true) {
        List<String> row = values(parser.parseNext());
        long next = parser.getContext().currentLine() + 1;
        if (next > file.lines() + 1) {
          return;
        }
        if (row.size() > 1 || !row.stream().allMatch(String::isBlank)) {
          if (headerLine == 0) {
            headerLine = line;
            row = acceptHeader(file, line, row);
          } else {
            acceptRow(file, line, row, headerLine);
          }
          copy.write(
              row.stream()
                  .map(s -> s.replace("\"", "\"\""))
                  .collect(joining("\",\"", "\"", "\"\n")));
        }
        line = next;
      }
    } catch (TextParsingException malformed) {
      throw file.failure(
          line,
          malformed.getColumnIndex() >= MOST_COLUMNS
              ? "it has over " + MOST_COLUMNS + " columns."
              : "a quote is not closed at the end of its value. Write a quote inside quotes as \"\".");
    }
  }

  private List<String> acceptHeader(TextFile file, long line, List<String> row) {
    List<String> names = row.stream().map(String::strip).toList();
    // A spreadsheet pads a title with separators.
    if (names.size() > 1 && names.stream().skip(1).allMatch(String::isEmpty)) {
      throw file.failure(
          line, "the header does not name its columns. If this line is a title, remove it.");
    }
    if (!header.isEmpty() && !header.equals(names)) {
      throw file.failure(
          line, "its header is %s, but other files of the table have %s.".formatted(names, header));
    }
    header = names;
    return names;
  }

  private void acceptRow(TextFile file, long line, List<String> row, long headerLine) {
    if (row.size() != header.size()) {
      throw file.failure(
          line,
          "it has %d fields, but the header on line %d has %d. Put quotes around a value that holds the separator, and remove any title above the header."
              .formatted(row.size(), headerLine, header.size()));
    }
    for (int i = 0; i < row.size(); i++) {
      if (!textColumns.get(i) && !TYPED.matcher(row.get(i).strip()).matches()) {
        textColumns.set(i);
      }
    }
  }

  private CsvParserSettings dialect(TextFile file) throws IOException {
    List<String> lines;
    try (BufferedReader text = file.open()) {
      lines = text.lines().filter(line -> !line.isBlank()).limit(LINES_FOR_DETECTION).toList();
    }
    String first = lines.isEmpty() ? "" : lines.get(0);
    List<String> separated =
        lines.stream().dropWhile(line -> StringUtils.containsNone(line, separators)).toList();
    // Under a title, the table's own separator makes its lines fail to match the first.
    boolean maybeTitled = separated.size() > 1 && separated.size() < lines.size();
    char separator = detectSeparator(maybeTitled ? separated : List.of(first));
    CsvParserSettings settings = strictSettings();
    settings.getFormat().setDelimiter(separator);
    settings.trimValues(first.contains(separator + " ") || first.contains(" " + separator));
    return settings;
  }

  private char detectSeparator(List<String> lines) {
    CsvParserSettings settings = strictSettings();
    settings.setDelimiterDetectionEnabled(true, separators.toCharArray());
    CsvParser parser = new CsvParser(settings);
    // The detector takes an apostrophe for a quote, and passes over a line without punctuation.
    parser.beginParsing(new StringReader(String.join(" \n", lines).replace('\'', ' ') + " \n"));
    return parser.getDetectedFormat().getDelimiter();
  }

  private static CsvParserSettings strictSettings() {
    CsvParserSettings settings = new CsvParserSettings();
    settings.getFormat().setLineSeparator("\n");
    settings.getFormat().setComment('\0');
    settings.setCommentProcessingEnabled(false);
    settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
    settings.setSkipEmptyLines(false);
    settings.setReadInputOnSeparateThread(false);
    settings.setMaxColumns(MOST_COLUMNS);
    settings.setMaxCharsPerColumn(-1);
    return settings;
  }

  private static List<String> values(String[] parsed) {
    return Stream.of(parsed).map(value -> requireNonNullElse(value, "")).toList();
  }

  @Override
  public Dataset<Row> read(SparkSession spark, String... copies) {
    DataFrameReader reader =
        spark
            .read()
            .option("header", true)
            .option("escape", "\"")
            .option("multiLine", true)
            .option("lineSep", "\n")
            .option("mode", "FAILFAST");
    StructField[] fields = reader.option("inferSchema", true).csv(copies).schema().fields();
    StructType schema = new StructType();
    for (int i = 0; i < header.size(); i++) {
      schema =
          schema.add(
              fields[i].name(), textColumns.get(i) ? DataTypes.StringType : fields[i].dataType());
    }
    return reader.schema(schema).csv(copies);
  }
}
