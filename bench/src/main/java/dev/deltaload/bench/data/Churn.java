package dev.deltaload.bench.data;

/** The shares of records that are added, changed and deleted, scattered through the file. */
public record Churn(double added, double changed, double deleted) {
  /** Two records in a hundred differ. */
  public static final Churn NIGHTLY = new Churn(0.005, 0.01, 0.005);

  /** The old snapshot is a bare header. */
  public static final Churn FIRST_LOAD = new Churn(1, 0, 0);

  enum Fate {
    ADDED,
    CHANGED,
    DELETED,
    UNCHANGED
  }

  Fate of(long id) {
    double roll = Dice.roll(id, -1) * 0x1p-62;
    if (roll < added) {
      return Fate.ADDED;
    }
    if (roll < added + changed) {
      return Fate.CHANGED;
    }
    return roll < added + changed + deleted ? Fate.DELETED : Fate.UNCHANGED;
  }
}
