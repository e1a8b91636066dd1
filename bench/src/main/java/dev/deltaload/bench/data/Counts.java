package dev.deltaload.bench.data;

/** The size of a delta, in records. */
public record Counts(long added, long changed, long deleted) {
  /** The same delta with no key, where a changed record is one deleted and one added. */
  public Counts keyless() {
    return new Counts(added + changed, 0, deleted + changed);
  }
}
