package dev.deltaload.bench.race;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A suite's results as a Markdown table. A ratio is a peer's time over the first contender's. */
public final class Report {
  private final Map<String, Map<String, Measurement>> rows = new LinkedHashMap<>();
  private final Set<String> contenders = new LinkedHashSet<>();

  public void add(String workload, Map<String, Measurement> results) {
    rows.put(workload, results);
    contenders.addAll(results.keySet());
  }

  public String markdown() {
    List<List<String>> columns = new ArrayList<>();
    columns.add(column("Workload", List.copyOf(rows.keySet()), "Geometric mean"));
    for (String name : contenders) {
      List<String> cells =
          rows.values().stream().map(row -> Objects.toString(row.get(name), "")).toList();
      columns.add(column(name, cells, ""));
      String first = contenders.iterator().next();
      if (!name.equals(first)) {
        columns.add(ratios(name, first));
      }
    }
    StringBuilder table = new StringBuilder();
    for (int line = 0; line < columns.get(0).size(); line++) {
      for (List<String> column : columns) {
        table.append("| ").append(column.get(line)).append(' ');
      }
      table.append("|\n");
    }
    return table.toString();
  }

  private List<String> ratios(String peer, String first) {
    List<OptionalDouble> ratios =
        rows.values().stream().map(row -> ratio(row.get(peer), row.get(first))).toList();
    OptionalDouble mean =
        ratios.stream().flatMapToDouble(OptionalDouble::stream).map(Math::log).average().stream()
            .map(Math::exp)
            .findAny();
    return column(peer + " / " + first, ratios.stream().map(Report::times).toList(), times(mean));
  }

  private static OptionalDouble ratio(@Nullable Measurement peer, @Nullable Measurement first) {
    return peer == null || first == null
        ? OptionalDouble.empty()
        : OptionalDouble.of(peer.seconds() / first.seconds());
  }

  private static String times(OptionalDouble ratio) {
    return ratio.isEmpty() ? "" : String.format(Locale.ROOT, "%.2fx", ratio.getAsDouble());
  }

  /** A column from top to bottom, padded to one width so that it also reads well unrendered. */
  private static List<String> column(String title, List<String> cells, String footer) {
    List<String> column = new ArrayList<>(cells);
    column.add(0, title);
    column.add(footer);
    int width = column.stream().mapToInt(String::length).max().orElseThrow();
    column.add(1, "-".repeat(width));
    column.replaceAll(cell -> cell + " ".repeat(width - cell.length()));
    return column;
  }
}
