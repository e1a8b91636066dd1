package dev.deltaload.engine;

import dev.deltaload.ByteSize;
import dev.deltaload.DeltaloadException;
import dev.deltaload.io.Mappings;

/**
 * How a comparison spends threads and memory. No value here changes its result, so tests shrink
 * them all to cross every boundary.
 *
 * @param blockSize the bytes read at a time
 * @param rangeSize the bytes of a file that one thread scans at a time
 * @param partitions the number of partitions, a power of two
 * @param pageSize the entries in one page of a partition, a power of two
 * @param pageBudget the bytes of pages kept in memory; the rest spill
 * @param tableSize the most entries that one thread holds while it matches or sorts
 * @param batchSize the bytes of output that one thread collects before it hands them over
 * @param keyMask the bits of the key hash that are used
 */
public record Tuning(
    int threads,
    int blockSize,
    long rangeSize,
    int partitions,
    int pageSize,
    long pageBudget,
    int tableSize,
    int batchSize,
    long keyMask) {

  /** Leaves the key hash 24 bits beside an address, and those of the partition. */
  static final long MAX_SIDE_BYTES = 1L << 40;

  private static final long MIB = 1 << 20;

  /** What the JVM takes beside its heap. The launcher sets the heap by the same figure. */
  private static final long JVM_OVERHEAD = 96 * MIB;

  /** A partition of this many keys is matched within the processor's cache. */
  private static final int PARTITION_KEYS = 24 << 10;

  /** Chooses values for so many bytes and records on the larger side. */
  public static Tuning choose(int maxThreads, ByteSize memory, long bytes, long records) {
    if (memory.bytes() < 128 * MIB) {
      throw DeltaloadException.usage("--memory " + memory + " is too little. Give 128m or more.");
    }
    long heap = Math.min(memory.bytes() - JVM_OVERHEAD, Runtime.getRuntime().maxMemory());
    int threads = (int) clamp(Math.min(heap / (32 * MIB), bytes >> 18), 1, maxThreads);
    long mapped = (long) mappings(threads) * Mappings.SIZE;
    long pageBudget = Math.max(heap * 3 / 4 - 32 * MIB - mapped, 0);

    // Each thread has an open page for each partition of each side and of twins, and a table.
    long share = heap / 8 / threads;
    long openEntries = Long.highestOneBit(share / 3 / Buckets.ENTRY_BYTES);
    long wanted = Long.highestOneBit(2 * (records / PARTITION_KEYS));
    int partitions = (int) clamp(wanted, 1, clamp(openEntries / 256, 1, 2048));
    boolean spills = 2 * records * Buckets.ENTRY_BYTES > pageBudget;
    int pageSize = spills ? (int) clamp(openEntries / partitions, 256, 4096) : 64;

    long rangeSize = clamp(bytes / (16L * threads), MIB / 4, 32 * MIB);
    int tableSize = (int) clamp(share / 40, 1 << 12, 1 << 22);
    return new Tuning(
        threads, 32 << 10, rangeSize, partitions, pageSize, pageBudget, tableSize, 60 << 10, -1);
  }

  /** One of each side for each thread, and for the counting of its lines. */
  static int mappings(int threads) {
    return 2 * (threads + 1);
  }

  private static long clamp(long value, long least, long most) {
    return Math.max(least, Math.min(value, most));
  }
}
