package dev.deltaload.feed.table.dialect;

import dev.deltaload.feed.table.column.ColumnType;
import dev.deltaload.feed.table.column.TimeType;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A column of a table that exists. */
public record Column(String name, ColumnType type, boolean nullable) {
  /** The canonical text of a time of our own making. */
  public @Nullable String stamp(Instant time) {
    return type instanceof TimeType times ? times.stamp(time) : type.fit(time.toString());
  }
}
