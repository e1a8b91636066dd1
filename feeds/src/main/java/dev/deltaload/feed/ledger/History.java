package dev.deltaload.feed.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The questions that people ask of a ledger. Lists are newest first, and come a page at a time. */
public final class History {
  private final Ledger ledger;

  /** The sums over a feed's runs of one status. */
  public record Totals(
      String feed,
      String status,
      long runs,
      long added,
      long changed,
      long deleted,
      long rejected,
      long millis) {}

  public History(Ledger ledger) {
    this.ledger = ledger;
  }

  /** The newest runs that pass a filter, of those with an id below {@code before}. */
  public List<Run> page(RunFilter filter, long before) {
    boolean rare =
        !filter.statuses().isEmpty() && filter.statuses().stream().noneMatch(Status::isAccepted);
    // Given a bare id to sort by, SQLite walks all of a feed's runs to find the few held ones.
    return page(filter, before, rare ? "id + 0" : "id", "1 = 1");
  }

  /** As {@link #page}, of one feed's runs that found changes and still have them. */
  public List<Run> withChanges(RunFilter filter, long before) {
    return page(
        filter,
        before,
        "id",
        "id IN (SELECT id FROM deltaload_runs WHERE kept IN ('ALL', 'DELTA') AND feed = ?)"
            + " AND added + changed + deleted + rejected > 0",
        requireNonNull(filter.feed()));
  }

  private List<Run> page(
      RunFilter filter, long before, String id, String condition, Object... itsValues) {
    StringJoiner where = new StringJoiner(" AND ").add(condition);
    List<Object> values = new ArrayList<>(List.of(itsValues));
    require(where, values, id + " < ?", before);
    require(where, values, "feed = ?", filter.feed());
    require(where, values, "series = ?", filter.series());
    require(where, values, "started >= ?", millis(filter.since()));
    require(where, values, "started < ?", millis(filter.until()));
    if (!filter.statuses().isEmpty()) {
      where.add(
          filter.statuses().stream()
              .map(Status::label)
              .collect(joining("', '", "status IN ('", "')")));
    }
    return ledger
        .runs()
        .where(where + " ORDER BY " + id + " DESC LIMIT " + filter.limit(), values.toArray());
  }

  private static void require(
      StringJoiner where, List<Object> values, String condition, @Nullable Object value) {
    if (value != null) {
      where.add(condition);
      values.add(value);
    }
  }

  private static @Nullable Long millis(@Nullable Instant time) {
    return time == null ? null : time.toEpochMilli();
  }

  /** The last run that a feed's target accepted. */
  public Optional<Run> lastSuccess(String feed) {
    RunFilter accepted = RunFilter.of(feed, null, Status.LOADED, Status.UNCHANGED);
    return page(accepted.newest(1), Long.MAX_VALUE).stream().findFirst();
  }

  /** The last run that took a file of this name. */
  public Optional<Run> lastOfFile(String feed, String file) {
    return ledger
        .runs()
        .where("feed = ? AND file = ? ORDER BY id DESC LIMIT 1", feed, file)
        .stream()
        .findFirst();
  }

  public List<Totals> totals() {
    return ledger.database.list(
        """
        SELECT feed, status, COUNT(*), SUM(added), SUM(changed), SUM(deleted), SUM(rejected),
          SUM(finished - started)
        FROM deltaload_runs GROUP BY feed, status
        """,
        row ->
            new Totals(
                row.getString(1),
                row.getString(2),
                row.getLong(3),
                row.getLong(4),
                row.getLong(5),
                row.getLong(6),
                row.getLong(7),
                row.getLong(8)));
  }
}
