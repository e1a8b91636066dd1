package dev.deltaload.feed.deliver;

import dev.deltaload.Columns;
import dev.deltaload.CompareOptions;
import java.nio.file.Path;
import java.util.Optional;

/** Takes the deltas of one series. It is opened for one run, and used by one thread. */
public interface Target extends AutoCloseable {
  /** Adds to a feed's options what makes a key mean the same to the engine and this target. */
  default CompareOptions compare(CompareOptions options) {
    return options;
  }

  /** What a table says of itself. Other targets cannot be asked. */
  default Optional<TableState> state() {
    return Optional.empty();
  }

  /**
   * Writes the live rows of this series to a file, as the old side of a full run. It is called only
   * on a merge or history table that has rows.
   *
   * @param columns those that the new side has; the file has the ones of them that the table has,
   *     and any others that this feed once supplied
   */
  default LiveRows spool(Columns columns, Path file) {
    throw new UnsupportedOperationException();
  }

  /**
   * Delivers a delta. Failures are returned, so that they say what the target holds now; whatever
   * is thrown counts as {@link Outcome.Unknown}. A table gets an empty delta too, when a full run
   * finds nothing to repair or its mode is {@code replace}.
   */
  Outcome deliver(Delivery delivery);

  /**
   * Settles a delivery whose outcome is unknown, perhaps in a later process. A table looks for its
   * token, and is applied or failed. Other targets resume from their checkpoint.
   */
  default Outcome recover(Delivery delivery) {
    return deliver(delivery);
  }

  @Override
  default void close() {}
}
