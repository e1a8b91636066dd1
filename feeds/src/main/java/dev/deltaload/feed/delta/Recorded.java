package dev.deltaload.feed.delta;

import dev.deltaload.Row;
import dev.deltaload.feed.deliver.Entry;
import dev.deltaload.feed.ledger.Comparison;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of a journal.
 *
 * @param was the old values of the columns that changed, by their compared names
 * @param source the record before it was converted, if it was
 */
public record Recorded(Entry entry, Map<String, @Nullable String> was, @Nullable Row source) {
  /** The key as the compared snapshot has it. Without a key, that is the whole record. */
  public List<@Nullable String> key(Comparison comparison) {
    return source != null
        ? Keys.of(source, comparison.key())
        : Keys.of(entry.row(), comparison.delta().key());
  }
}
