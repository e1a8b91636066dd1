package dev.deltaload.feed.config;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table that takes the changes.
 *
 * @param table may hold {series}
 */
public record TableConfig(
    String table,
    Mode mode,
    @Nullable String seriesColumn,
    List<String> beforeSql,
    List<String> afterSql)
    implements Inline {

  /** How a table takes a delta. */
  public enum Mode {
    MERGE,
    APPEND,
    REPLACE,
    HISTORY
  }

  public TableConfig {
    FeedRules.refuse(table == null, "these settings belong to a table. Name it, as in table: t.");
    mode = requireNonNullElse(mode, Mode.MERGE);
  }

  /** Whether the table mirrors the snapshot, row by key, so that it can be read back. */
  public boolean mirrors() {
    return mode == Mode.MERGE || mode == Mode.HISTORY;
  }

  boolean fitsOneSeriesOnly() {
    return seriesColumn == null && !table.contains("{series}");
  }
}
