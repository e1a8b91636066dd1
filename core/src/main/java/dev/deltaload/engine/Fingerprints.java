package dev.deltaload.engine;

/**
 * The fingerprints of a comparison, by partition. The first word of each is a key hash and an
 * address. The second is the value hash or, for twins, the new record's address.
 */
record Fingerprints(Buckets old, Buckets now, Buckets twins) {
  Fingerprints(Tuning tuning, Spill spill) {
    this(
        new Buckets(tuning.partitions(), tuning.pageSize(), spill),
        new Buckets(tuning.partitions(), tuning.pageSize(), spill),
        new Buckets(tuning.partitions(), tuning.pageSize(), spill));
  }
}
