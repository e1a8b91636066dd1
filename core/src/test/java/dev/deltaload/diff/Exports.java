package dev.deltaload.diff;

import dev.deltaload.diff.NaiveDiff.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Two random exports of one table, full of what trips a scanner or a matcher. */
final class Exports {
  /** A file's text, and the records in it. */
  record Export(List<String> columns, String header, List<Line> lines, String text) {}

  private static final List<String> PIECES =
      List.of(
          "a",
          "b",
          "7",
          "007",
          "",
          " ",
          ",",
          ";",
          "\"",
          "\n",
          "\r\n",
          "\r",
          "é",
          "語",
          "1,2,3,4\n",
          "\t",
          "some longer text");

  final List<String> key;
  final Export old;
  final Export now;

  private final Random random;
  private final double repeats;
  private final double churn;
  private int nextId;

  Exports(Random random) {
    this.random = random;
    this.key =
        pick(List.of(List.of("id"), List.of("id"), List.of("part", "id"), List.<String>of()));
    this.repeats = pick(List.of(0.0, 0.0, 0.02, 0.5));
    this.churn = pick(List.of(0.0, 0.03, 0.03, 0.6));
    boolean conflicts = random.nextInt(3) == 0;

    List<Map<String, String>> before = new ArrayList<>();
    for (int i = pick(List.of(0, 3, 40, 300)); i > 0; i--) {
      before.add(record());
    }
    repeatSome(before, conflicts);
    List<Map<String, String>> after = edit(before);
    repeatSome(after, conflicts);
    if (random.nextInt(4) == 0) {
      Collections.shuffle(after, random);
    }

    List<String> columns = columns();
    Spelling spelling = Spelling.random(random);
    long habits = random.nextLong();
    this.old = save(before, columns, spelling, habits);
    this.now =
        random.nextInt(3) > 0
            ? save(after, columns, spelling, habits)
            : save(after, columns(), Spelling.random(random), habits);
  }

  private Map<String, String> record() {
    String id = nextId++ + (random.nextInt(8) == 0 ? ":" + text() : "");
    return Map.of("id", id, "part", text(), "x", text(), "y", text(), "stamp", text());
  }

  private List<Map<String, String>> edit(List<Map<String, String>> records) {
    List<Map<String, String>> edited = new ArrayList<>();
    for (Map<String, String> record : records) {
      switch (random.nextDouble() < churn ? random.nextInt(4) : -1) {
        case 0 -> {}
        case 1 -> edited.addAll(List.of(record(), record));
        case 2, 3 -> edited.add(altered(record));
        default -> edited.add(record);
      }
    }
    return edited;
  }

  private void repeatSome(List<Map<String, String>> records, boolean conflicts) {
    for (Map<String, String> record : List.copyOf(records)) {
      while (random.nextDouble() < repeats) {
        records.add(
            random.nextInt(records.size() + 1),
            conflicts && random.nextBoolean() ? altered(record) : record);
      }
    }
  }

  private Map<String, String> altered(Map<String, String> record) {
    Map<String, String> altered = new HashMap<>(record);
    altered.put(pick(List.of("x", "y", "stamp")), text());
    return altered;
  }

  private List<String> columns() {
    List<String> columns = new ArrayList<>(List.of("id", "part", "x", "y", "stamp"));
    if (random.nextInt(5) == 0) {
      columns.remove("y");
    }
    if (random.nextBoolean()) {
      Collections.shuffle(columns, random);
    }
    return columns;
  }

  /** An equal record is spelled alike in both files, as one exporting program would do it. */
  private Export save(
      List<Map<String, String>> records, List<String> columns, Spelling spelling, long habits) {
    String header = spelling.record(columns, random);
    StringBuilder text = new StringBuilder(header);
    List<Line> lines = new ArrayList<>();
    for (Map<String, String> record : records) {
      Map<String, String> values = new HashMap<>(record);
      values.keySet().retainAll(columns);
      List<String> fields = columns.stream().map(values::get).toList();
      Random habit = random.nextInt(50) == 0 ? random : new Random(habits + fields.hashCode());
      Line line = new Line(values, spelling.record(fields, habit));
      lines.add(line);
      text.append(spelling.blankRow(habit)).append(line.text());
    }
    if (!lines.isEmpty() && random.nextInt(4) == 0) {
      text.setLength(text.length() - spelling.lineEnd().length());
    }
    return new Export(columns, header, lines, text.toString());
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(4); i > 0; i--) {
      text.append(pick(PIECES));
    }
    return text.toString();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
