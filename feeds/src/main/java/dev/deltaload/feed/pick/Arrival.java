package dev.deltaload.feed.pick;

import dev.deltaload.feed.ledger.Origin;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A file in the source folder that is not yet dealt with.
 *
 * @param delay how much longer it must stay still; null if it waits for its trigger
 * @param refused whether a run has found this version of it bad
 */
public record Arrival(String series, Origin origin, @Nullable Duration delay, boolean refused) {
  public boolean isReady() {
    return delay != null && delay.isZero();
  }
}
