package dev.deltaload.bench.suite;

import static dev.deltaload.bench.data.Quirk.SHUFFLED;

import dev.deltaload.bench.data.Recipe;
import dev.deltaload.bench.data.Table;
import dev.deltaload.bench.race.Workload;
import java.util.List;

/** Five large CSV comparisons under default options. */
final class Headline {
  static final Recipe CATALOG = Recipe.of("catalog", Table.catalog(), 5_000_000);
  static final Recipe LEDGER = Recipe.of("ledger", Table.ledger(), 20_000_000);

  private Headline() {}

  static List<Workload> workloads() {
    return List.of(
        workload(CATALOG),
        workload(Recipe.of("catalog-shuffled", CATALOG.table(), CATALOG.records(), SHUFFLED)),
        workload(LEDGER),
        workload(Recipe.of("ledger-shuffled", LEDGER.table(), LEDGER.records(), SHUFFLED)),
        workload(Recipe.of("wide", Table.wide(), 1_000_000)));
  }

  private static Workload workload(Recipe recipe) {
    return new Workload(
        recipe.name(),
        setting -> {
          Comparison job = Comparison.prepare(recipe, setting);
          return List.of(
              new Deltaload(setting).diff(job),
              DuckDb.diff(job),
              Coreutils.sortAndComm(job),
              Coreutils.read(job));
        });
  }
}
