package dev.deltaload.bench.race;

import java.util.List;
import java.util.Locale;

/** Wall time and peak resident memory. */
public record Measurement(double seconds, long mebibytes) {
  /** The median time and the highest peak of several runs. */
  static Measurement of(List<Measurement> runs) {
    double[] times = runs.stream().mapToDouble(Measurement::seconds).sorted().toArray();
    return new Measurement(
        (times[(times.length - 1) / 2] + times[times.length / 2]) / 2,
        runs.stream().mapToLong(Measurement::mebibytes).max().orElseThrow());
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.2f s, %d MiB", seconds, mebibytes);
  }
}
