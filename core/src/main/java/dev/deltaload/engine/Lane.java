package dev.deltaload.engine;

import dev.deltaload.DeltaloadException;

/** One thread's pass over one range, which turns its records into fingerprints. */
final class Lane {
  final Cursor cursor;

  private final Range range;
  private final FingerprintWriter out;
  private final boolean skipBad;
  private final long base;

  /** Where the next record starts. It may lie past the range. */
  private long position;

  private long records;

  Lane(SideReader reader, Range range, FingerprintWriter out, boolean skipBad) {
    this.cursor = reader.cursor(range.index);
    this.range = range;
    this.out = out;
    this.skipBad = skipBad;
    this.base = range.base;
    range.enter(cursor);
    advance();
    range.firstRecord = position;
  }

  boolean hasNext() {
    return position < range.to;
  }

  /** Writes the next record's fingerprint, and returns its key hash. */
  long take() {
    long key = 0;
    if (!cursor.isBad()) {
      key = cursor.keyHash();
      out.write(key, base + position, cursor.valueHash());
      records++;
    } else if (skipBad) {
      range.hasBadRecords = true;
    } else {
      throw DeltaloadException.badData("the range has a bad record, or a wrong start");
    }
    advance();
    return key;
  }

  void take(long count) {
    for (long i = 0; i < count && hasNext(); i++) {
      take();
    }
  }

  /**
   * Takes the records that the old side goes on with too, byte for byte. Each such pair of
   * <em>twins</em> is parsed once and gets one fingerprint, whose second word is the new address.
   * Returns how many there were.
   */
  long takeTwins(Lane old, FingerprintWriter twins) {
    long equalTo = position + cursor.sharedBytes(old.cursor);
    long shift = old.position - position;
    long stop = Math.min(range.to, old.range.to - shift);
    long before = records;
    long end = 0;
    // What follows a record can decide where it ends, so one more byte must be equal.
    while (position < stop && cursor.end() < equalTo && !cursor.isBad()) {
      twins.write(cursor.keyHash(), old.base + position + shift, base + position);
      records++;
      end = cursor.end();
      advance();
    }
    if (records > before) {
      old.records += records - before;
      old.cursor.seek(end + shift);
      old.advance();
    }
    return records - before;
  }

  /** Takes the remaining records, and marks the range as complete. */
  void finish() {
    while (hasNext()) {
      // Short loops are compiled sooner, and once.
      take(100);
    }
    range.stop = position;
    range.records = records;
    range.complete = true;
  }

  private void advance() {
    position = cursor.next() ? cursor.position() : range.file.end();
  }
}
