package dev.deltaload.engine;

import java.util.ArrayList;
import java.util.List;

/** The records of a file that start between two positions, and what a scan found of them. */
final class Range {
  final RecordFile file;

  /** The file's number on its side. */
  final int index;

  final long from;
  final long to;

  /** Where reading starts, once that is certain; otherwise -1. */
  long provedStart;

  /** The position of the first record that the scan saw. */
  long firstRecord;

  /** The position of the first record after the range, or the file's end. */
  long stop;

  long records;
  boolean hasBadRecords;
  boolean complete;

  private Range(RecordFile file, int index, long from, long to) {
    this.file = file;
    this.index = index;
    this.from = from;
    this.to = to;
    this.provedStart = from == file.start() ? from : -1;
  }

  static List<Range> split(Side side, long size) {
    List<Range> ranges = new ArrayList<>();
    for (int index = 0; index < side.files().size(); index++) {
      RecordFile file = side.files().get(index);
      long step = file.splittable() ? size : file.end();
      for (long from = file.start(); from < file.end(); from += step) {
        ranges.add(new Range(file, index, from, Math.min(from + step, file.end())));
      }
    }
    return ranges;
  }
}
