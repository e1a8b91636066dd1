package dev.deltaload.feed.ledger;

import org.jspecify.annotations.Nullable;

/**
 * What the target holds of one series.
 *
 * @param run the run that delivered it
 * @param latest the last accepted run: the same, or a later one that found no changes
 * @param token that of the last delivery, which a table must know too
 */
public record Baseline(Run run, Run latest, @Nullable String token) {
  public Position position() {
    return latest.origin().position();
  }
}
