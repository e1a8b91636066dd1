package dev.deltaload.bench.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void severalRunsGiveTheMedianTimeAndTheHighestPeak() {
    assertThat(Measurement.of(List.of(took(9), new Measurement(1, 70), took(2))))
        .isEqualTo(new Measurement(2, 70));
  }

  @Test
  void theMeanLeavesOutWorkloadsThatAPeerDidNotRun() {
    Report report = new Report();
    report.add("one", new TreeMap<>(Map.of("a", took(1), "b", took(2))));
    report.add("two", new TreeMap<>(Map.of("a", took(0.5), "b", took(4))));
    report.add("three", Map.of("a", took(3)));

    assertThat(report.markdown())
        .isEqualTo(
            """
            | Workload       | a              | b              | b / a |
            | -------------- | -------------- | -------------- | ----- |
            | one            | 1.00 s, 10 MiB | 2.00 s, 10 MiB | 2.00x |
            | two            | 0.50 s, 10 MiB | 4.00 s, 10 MiB | 8.00x |
            | three          | 3.00 s, 10 MiB |                |       |
            | Geometric mean |                |                | 4.00x |
            """);
  }

  private static Measurement took(double seconds) {
    return new Measurement(seconds, 10);
  }
}
