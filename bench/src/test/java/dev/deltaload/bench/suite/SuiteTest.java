package dev.deltaload.bench.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaload.bench.race.Contender;
import dev.deltaload.bench.race.Processes;
import dev.deltaload.bench.race.Workload;
import dev.deltaload.bench.race.Workload.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuiteTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "catalog-shuffled, duckdb",
    "catalog-shuffled, sort",
    "ledger, duckdb",
    "wide, duckdb",
    "no-key, duckdb",
    "ignore-columns, duckdb",
    "reordered, duckdb",
    "quoted, duckdb",
    "windows-1252, duckdb",
    "all-changed, duckdb"
  })
  void aPeerFindsTheDeltaThatWasGenerated(String workload, String peer) throws IOException {
    runAndCheck(contender(workload, peer));
  }

  @Test
  void aWrongCountFailsTheCheck() throws IOException {
    Contender duckDb = contender("catalog", "duckdb");
    Path now = Comparison.prepare(Headline.CATALOG, setting()).pair().now();
    Files.writeString(now, "SKU-X,,,,,,,,,,,\n", StandardOpenOption.APPEND);

    assertThatThrownBy(() -> runAndCheck(duckDb)).hasMessageContaining("but the generator made");
  }

  @Test
  void aMissingLauncherIsNamed() throws IOException {
    Contender deltaload = contender("small", "deltaload");

    assertThatThrownBy(() -> runAndCheck(deltaload))
        .hasMessageStartingWith(folder.resolve("deltaload") + " is missing.");
  }

  @Test
  void everyNameSelectsOneThing() {
    assertThat(Suite.all().stream().flatMap(s -> s.workloads().stream()).map(Workload::name))
        .doesNotHaveDuplicates()
        .doesNotContainAnyElementsOf(Suite.all().stream().map(Suite::name).toList());
  }

  private void runAndCheck(Contender contender) throws IOException {
    contender.setUp().run(folder);
    Processes.run(contender.command(), folder);
    contender.check().run(folder);
  }

  private Contender contender(String workloadName, String name) throws IOException {
    Workload workload =
        Suite.all().stream()
            .flatMap(suite -> suite.select(List.of(workloadName)).workloads().stream())
            .findFirst()
            .orElseThrow();
    return workload.preparation().prepare(setting()).stream()
        .filter(contender -> contender.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private Setting setting() {
    return new Setting(folder.resolve("deltaload"), folder.resolve("it's data"), 0.01);
  }
}
