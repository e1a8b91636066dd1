package dev.deltaload.bench.data;

/** Which snapshot of a pair. */
public enum Side {
  OLD,
  NEW
}
