package dev.deltaload.engine;

/** Puts fingerprints into their partitions, for one thread. */
final class FingerprintWriter {
  private final Buckets.Writer out;
  private final long keyMask;
  private final long addressMask;
  private final int partitionMask;

  FingerprintWriter(Job job, Buckets partitions) {
    this.out = partitions.writer();
    this.keyMask = job.tuning().keyMask();
    this.addressMask = job.addressMask();
    this.partitionMask = partitions.count() - 1;
  }

  void write(long keyHash, long address, long second) {
    long key = keyHash & keyMask;
    // The low bits choose the partition, so the address can take their place.
    out.add((int) key & partitionMask, (key & ~addressMask) | address, second);
  }
}
