package dev.deltaload.diff;

import dev.deltaload.engine.Cursor;
import org.jspecify.annotations.Nullable;

/** Reads single values of a record, which costs far less than its whole row. */
final class Fields {
  private Fields() {}

  /** The value in the named column; null too if the record's file has no such column. */
  static @Nullable String of(Cursor record, String column) {
    int index = record.file().columns().indexOf(column);
    return index < 0 ? null : record.value(index);
  }
}
