package dev.deltaload.feed.ledger;

import java.util.Locale;

/** How a run stands. */
public enum Status {
  RUNNING,
  LOADED,
  UNCHANGED,
  HELD,
  FAILED,
  SUPERSEDED,
  DISCARDED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether the target came to hold the run's snapshot. */
  public boolean isAccepted() {
    return this == LOADED || this == UNCHANGED;
  }
}
