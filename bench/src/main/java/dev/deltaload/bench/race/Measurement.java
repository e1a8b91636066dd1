package dev.deltaload.bench.race;

import java.util.List;
import java.util.Locale;

/** Wall time, peak resident memory, and any figures that the program noted itself. */
public record Measurement(double seconds, long mebibytes, String note) {
  public Measurement(double seconds, long mebibytes) {
    this(seconds, mebibytes, "");
  }

  /** The median time and the highest peak of several runs, with the last one's note. */
  static Measurement of(List<Measurement> runs) {
    double[] times = runs.stream().mapToDouble(Measurement::seconds).sorted().toArray();
    return new Measurement(
        (times[(times.length - 1) / 2] + times[times.length / 2]) / 2,
        runs.stream().mapToLong(Measurement::mebibytes).max().orElseThrow(),
        runs.get(runs.size() - 1).note);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.2f s, %d MiB", seconds, mebibytes)
        + (note.isEmpty() ? "" : ", " + note);
  }
}
