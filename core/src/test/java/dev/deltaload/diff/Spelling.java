package dev.deltaload.diff;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** One of the many ways to save a table as delimited text, none of which may make a difference. */
record Spelling(char delimiter, String lineEnd, double needlessQuotes, double blankRows) {
  static Spelling random(Random random) {
    return new Spelling(
        ",,,;\t|".charAt(random.nextInt(6)),
        List.of("\n", "\n", "\r\n", "\r").get(random.nextInt(4)),
        List.of(0.0, 0.0, 0.2, 1.0).get(random.nextInt(4)),
        List.of(0.0, 0.1).get(random.nextInt(2)));
  }

  String record(List<String> values, Random random) {
    return values.stream()
            .map(value -> field(value, random))
            .collect(Collectors.joining(String.valueOf(delimiter)))
        + lineEnd;
  }

  /** Nothing, as a rule. */
  String blankRow(Random random) {
    return random.nextDouble() < blankRows
        ? String.valueOf(delimiter).repeat(random.nextInt(6)) + lineEnd
        : "";
  }

  private String field(String value, Random random) {
    boolean needed =
        value.startsWith("\"")
            || value.chars().anyMatch(c -> c == delimiter || c == '\n' || c == '\r');
    return needed || random.nextDouble() < needlessQuotes
        ? '"' + value.replace("\"", "\"\"") + '"'
        : value;
  }
}
