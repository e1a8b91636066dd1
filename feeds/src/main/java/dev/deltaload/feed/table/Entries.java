package dev.deltaload.feed.table;

import dev.deltaload.feed.deliver.Entry;
import dev.deltaload.feed.table.dialect.Rows;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks through the entries of a delta with steps that may fail in the database. */
final class Entries {
  private Entries() {}

  interface Step {
    void take(Entry entry) throws SQLException;
  }

  interface Reading {
    /** The values to write for an entry, or null to leave it out. */
    @Nullable String @Nullable [] of(Entry entry);
  }

  static void walk(Consumer<Consumer<Entry>> entries, Step step) throws SQLException {
    try {
      entries.accept(
          entry -> {
            try {
              step.take(entry);
            } catch (SQLException e) {
              throw new Carried(e);
            }
          });
    } catch (Carried e) {
      throw e.failure;
    }
  }

  static Rows rows(Consumer<Consumer<Entry>> entries, Reading reading) {
    return sink ->
        walk(
            entries,
            entry -> {
              @Nullable String[] values = reading.of(entry);
              if (values != null) {
                sink.take(values, entry.line());
              }
            });
  }

  private static final class Carried extends RuntimeException {
    private final SQLException failure;

    Carried(SQLException failure) {
      super(failure);
      this.failure = failure;
    }
  }
}
