package dev.deltaload.bench.data;

/** A column of a generated table. */
record Column(String name, Role role, Value value) {
  enum Role {
    /** Part of the key: made from the record's id. */
    KEY,
    /** The same in both snapshots. */
    STEADY,
    /** A changed record differs in one of these. */
    REVISED,
    /** Differs in every record, so it is left out of the comparison. */
    STAMP
  }

  /** Writes one field. */
  @FunctionalInterface
  interface Value {
    /**
     * Writes the text for a seed: the record's id in a key column, else a random number. A column
     * that changes must give different texts for seeds that are one apart.
     */
    void write(Text out, long seed);
  }
}
