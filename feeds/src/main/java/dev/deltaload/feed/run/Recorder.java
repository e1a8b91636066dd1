package dev.deltaload.feed.run;

import dev.deltaload.Change;
import dev.deltaload.Row;
import dev.deltaload.feed.deliver.Entry;
import dev.deltaload.feed.delta.JournalWriter;
import dev.deltaload.feed.delta.Recorded;
import dev.deltaload.feed.state.RunFolder;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the changes of a comparison to the run's journals, as the target must get them. */
final class Recorder implements AutoCloseable {
  private final JournalWriter changes;
  private final JournalWriter deletes;
  private final Projection projection;
  private final Operations operations;
  private final boolean upserts;
  private final Map<Change.Kind, Long> counts = new EnumMap<>(Change.Kind.class);

  Recorder(RunFolder folder, Projection projection, Operations operations, boolean upserts) {
    this.changes = new JournalWriter(folder.file(RunFolder.CHANGES));
    this.deletes = new JournalWriter(folder.file(RunFolder.DELETES));
    this.projection = projection;
    this.operations = operations;
    this.upserts = upserts;
  }

  void add(Change change) {
    Change.Kind kind = operations.kind(change);
    if (kind == null) {
      return;
    }
    Row before = change.before();
    Map<String, @Nullable String> was = new LinkedHashMap<>();
    if (before != null) {
      change.changedColumns().forEach(column -> was.put(column, before.get(column)));
    }
    write(kind, change.row(), upserts || change.unsettled(), change.line(), was);
  }

  /** Takes a record from the deleted file that came with a file of changes. */
  void delete(Row row, long line) {
    write(Change.Kind.DELETED, row, true, line, Map.of());
  }

  private void write(
      Change.Kind kind,
      Row compared,
      boolean upsert,
      long line,
      Map<String, @Nullable String> was) {
    Row row = operations.strip(compared);
    Entry entry = new Entry(kind, projection.convert(row), upsert, line);
    (kind == Change.Kind.DELETED ? deletes : changes)
        .write(new Recorded(entry, was, projection.isIdentity() ? null : row));
    counts.merge(kind, 1L, Long::sum);
  }

  long count(Change.Kind kind) {
    return counts.getOrDefault(kind, 0L);
  }

  @Override
  public void close() {
    try (deletes) {
      changes.close();
    }
  }
}
