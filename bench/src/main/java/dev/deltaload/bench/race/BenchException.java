package dev.deltaload.bench.race;

/** A contender is missing, failed or gave a wrong answer. The message is for the user. */
public final class BenchException extends RuntimeException {
  public BenchException(String message) {
    super(message);
  }
}
