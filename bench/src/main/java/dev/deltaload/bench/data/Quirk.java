package dev.deltaload.bench.data;

/** A way to write snapshots that makes no difference to their delta. */
public enum Quirk {
  /** The new file has its records in random order. */
  SHUFFLED,
  /** The new file has its columns in reverse order. */
  REORDERED,
  /** The new file has every field in quotes. */
  QUOTED,
  /** Both files end their records with CRLF. */
  CRLF,
  /** Both files are in windows-1252. */
  WINDOWS_1252,
  /** Both files are compressed. */
  GZIP
}
