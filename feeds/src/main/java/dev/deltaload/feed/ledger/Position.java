package dev.deltaload.feed.ledger;

import java.time.Instant;
import java.util.Comparator;

/**
 * A file's place in the order of its series.
 *
 * @param time the time in its name, or else that of its last modification
 * @param name for a delta, that of the snapshot behind it
 */
public record Position(Instant time, String name, Instant modified)
    implements Comparable<Position> {

  /** Before every file. */
  public static final Position START = new Position(Instant.MIN, "", Instant.MIN);

  private static final Comparator<Position> ORDER =
      Comparator.comparing(Position::time)
          .thenComparing(Position::name)
          .thenComparing(Position::modified);

  /** Whether loading this after the other would go backwards. A rewritten file never does. */
  public boolean isBehind(Position other) {
    return compareTo(other) < 0 && !name.equals(other.name);
  }

  @Override
  public int compareTo(Position other) {
    return ORDER.compare(this, other);
  }
}
