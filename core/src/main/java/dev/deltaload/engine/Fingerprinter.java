package dev.deltaload.engine;

import dev.deltaload.DeltaloadException;

/** Turns ranges of one side into fingerprints, for one thread. */
final class Fingerprinter {
  private final Side side;
  private final SideReader reader;
  private final Buckets.Writer out;
  private final boolean skipBad;
  private final long keyMask;
  private final long addressMask;
  private final int partitionMask;

  Fingerprinter(Job job, Side side, Buckets partitions, boolean skipBad) {
    this.side = side;
    this.reader = new SideReader(side, job);
    this.out = partitions.writer();
    this.skipBad = skipBad;
    this.keyMask = job.tuning().keyMask();
    this.addressMask = job.addressMask();
    this.partitionMask = partitions.count() - 1;
  }

  /** Bad data only leaves the range incomplete, since the cause may be a wrong guess. */
  void scan(Range range) {
    Cursor cursor = reader.cursor(range.index);
    long base = side.base(range.index);
    long records = 0;
    try {
      if (range.provedStart >= 0) {
        cursor.seek(range.provedStart);
      } else {
        cursor.seekNear(range.from);
      }
      boolean more = cursor.next();
      range.firstRecord = more ? cursor.position() : range.file.end();
      for (; more && cursor.position() < range.to; more = cursor.next()) {
        if (!cursor.isBad()) {
          long key = cursor.keyHash() & keyMask;
          // The low bits choose the partition, so the address can take their place.
          long word = (key & ~addressMask) | (base + cursor.position());
          out.add((int) key & partitionMask, word, cursor.valueHash());
          records++;
        } else if (skipBad) {
          range.hasBadRecords = true;
        } else {
          return;
        }
      }
      range.stop = more ? cursor.position() : range.file.end();
      range.records = records;
      range.complete = true;
    } catch (DeltaloadException e) {
      if (e.kind() != DeltaloadException.Kind.BAD_DATA) {
        throw e;
      }
    }
  }
}
