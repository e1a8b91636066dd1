package dev.deltaload.bench.data;

/** Random numbers as a pure function, so that any record can be made at any time, in any order. */
final class Dice {
  private Dice() {}

  /** A number below 2^62 that depends on both arguments alone. It uses SplitMix64's mixer. */
  static long roll(long seed, long stream) {
    long z = seed * 0x9E3779B97F4A7C15L + (stream + 1) * 0xD1B54A32D192ED03L;
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return (z ^ (z >>> 31)) >>> 2;
  }
}
