package dev.deltaload;

import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One record of a delta. */
public final class Change {
  /** What happened to a record. */
  public enum Kind {
    ADDED,
    CHANGED,
    DELETED;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The word that stands for it in files: {@code added}, {@code changed} or {@code deleted}. */
    public String label() {
      return label;
    }
  }

  private final Kind kind;
  private final Row row;
  private final @Nullable Row before;
  private final List<String> changedColumns;
  private final boolean unsettled;
  private final LongSupplier line;

  public Change(
      Kind kind,
      Row row,
      @Nullable Row before,
      List<String> changedColumns,
      boolean unsettled,
      LongSupplier line) {
    this.kind = kind;
    this.row = row;
    this.before = before;
    this.changedColumns = List.copyOf(changedColumns);
    this.unsettled = unsettled;
    this.line = line;
  }

  public Kind kind() {
    return kind;
  }

  /** The new record, or the old one if it was deleted. */
  public Row row() {
    return row;
  }

  /** The old version of a changed record, otherwise null. */
  public @Nullable Row before() {
    return before;
  }

  /** The compared columns in which a changed record differs. Empty if it is only sent again. */
  public List<String> changedColumns() {
    return changedColumns;
  }

  /** Whether the key was in doubt, so that a target may or may not hold it already. */
  public boolean unsettled() {
    return unsettled;
  }

  /**
   * The line on which {@link #row()} starts in its file. It is counted on demand, so ask while the
   * comparison is still running.
   */
  public long line() {
    return line.getAsLong();
  }

  @Override
  public String toString() {
    return kind.label() + " " + row;
  }
}
