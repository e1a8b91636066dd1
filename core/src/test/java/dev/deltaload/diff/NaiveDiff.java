package dev.deltaload.diff;

import dev.deltaload.CompareOptions.Duplicates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What a difference is, in maps and lists. The engine is held to it. */
final class NaiveDiff {
  /** A record, and the text that stands for it in its file. */
  record Line(Map<String, String> values, String text) {
    List<String> of(List<String> columns) {
      return columns.stream().map(column -> values.getOrDefault(column, "")).toList();
    }
  }

  final List<Line> delta = new ArrayList<>();
  final List<Line> deleted = new ArrayList<>();
  final Map<String, Long> changedByColumn = new HashMap<>();
  long added;
  long changed;
  long unchanged;
  long duplicates;
  boolean conflict;

  private final List<String> key;
  private final List<String> compared;
  private final Duplicates policy;

  NaiveDiff(List<String> key, List<String> compared, Duplicates policy) {
    this.key = key;
    this.compared = compared;
    this.policy = policy;
  }

  NaiveDiff compare(List<Line> old, List<Line> now, Predicate<Line> unsettled) {
    Map<Object, Line> before = index(old);
    Map<Object, Line> after = index(now);
    after.forEach((identity, line) -> judge(before.remove(identity), line, unsettled.test(line)));
    deleted.addAll(before.values());
    return this;
  }

  private void judge(Line before, Line line, boolean unsettled) {
    if (before == null) {
      added++;
    } else if (before.of(compared).equals(line.of(compared)) && !unsettled) {
      unchanged++;
      return;
    } else {
      changed++;
      for (String column : compared) {
        if (!before.of(List.of(column)).equals(line.of(List.of(column)))) {
          changedByColumn.merge(column, 1L, Long::sum);
        }
      }
    }
    delta.add(line);
  }

  /** The records that count, in file order. Without a key, each copy has an identity of its own. */
  private Map<Object, Line> index(List<Line> lines) {
    Map<Object, Line> index = new LinkedHashMap<>();
    Map<Object, Integer> copies = new HashMap<>();
    for (Line line : lines) {
      Object identity =
          key.isEmpty()
              ? List.of(line.of(compared), copies.merge(line.of(compared), 1, Integer::sum))
              : line.of(key);
      Line earlier = index.get(identity);
      if (earlier != null) {
        duplicates++;
        conflict |= policy == Duplicates.ERROR && !earlier.of(compared).equals(line.of(compared));
        if (policy == Duplicates.LAST) {
          index.remove(identity);
        }
      }
      index.putIfAbsent(identity, line);
    }
    return index;
  }
}
