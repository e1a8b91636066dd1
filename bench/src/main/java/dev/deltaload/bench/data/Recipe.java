package dev.deltaload.bench.data;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Everything that decides the bytes of a pair of snapshots.
 *
 * @param name names the folder that keeps the pair, so no two recipes may share it
 * @param records how many keys the two snapshots hold between them
 */
public record Recipe(String name, Table table, int records, Churn churn, Set<Quirk> quirks) {
  public static Recipe of(String name, Table table, int records, Quirk... quirks) {
    return new Recipe(name, table, records, Churn.NIGHTLY, Set.of(quirks));
  }

  public Recipe with(Churn other) {
    return new Recipe(name, table, records, other, quirks);
  }

  public Recipe scaled(double factor) {
    int scaled = Math.toIntExact(Math.max(1, Math.round(records * factor)));
    return new Recipe(name, table, scaled, churn, quirks);
  }

  public boolean has(Quirk quirk) {
    return quirks.contains(quirk);
  }

  public Charset encoding() {
    return has(Quirk.WINDOWS_1252) ? Charset.forName("windows-1252") : StandardCharsets.UTF_8;
  }

  /** The names of a file's columns, in its order. */
  public List<String> header(Side side) {
    List<String> names = new ArrayList<>(table.columns().stream().map(Column::name).toList());
    if (side == Side.NEW && has(Quirk.REORDERED)) {
      Collections.reverse(names);
    }
    return names;
  }
}
