package dev.deltaload.engine;

/**
 * Puts fingerprints into their partitions, for one thread. It collects some first: a store whose
 * place depends on a hash would keep the processor from starting on the next record.
 */
final class FingerprintWriter {
  private static final int BATCH = 128;

  private final Buckets.Writer out;
  private final long keyMask;
  private final long addressMask;
  private final int partitionMask;
  private final long[] pending = new long[3 * BATCH];
  private int size;

  FingerprintWriter(Job job, Buckets partitions) {
    this.out = partitions.writer();
    this.keyMask = job.tuning().keyMask();
    this.addressMask = job.addressMask();
    this.partitionMask = partitions.count() - 1;
  }

  void write(long keyHash, long address, long second) {
    int at = size;
    pending[at] = keyHash;
    pending[at + 1] = address;
    pending[at + 2] = second;
    size = at + 3;
    if (at + 3 == pending.length) {
      flush();
    }
  }

  void flush() {
    for (int i = 0; i < size; i += 3) {
      long key = pending[i] & keyMask;
      // The low bits choose the partition, so the address can take their place.
      out.add((int) key & partitionMask, (key & ~addressMask) | pending[i + 1], pending[i + 2]);
    }
    size = 0;
  }
}
