package dev.deltaload.bench.suite;

import dev.deltaload.bench.data.Churn;
import dev.deltaload.bench.data.Quirk;
import dev.deltaload.bench.data.Recipe;
import dev.deltaload.bench.data.Table;
import dev.deltaload.bench.race.Contender;
import dev.deltaload.bench.race.Workload;
import dev.deltaload.bench.race.Workload.Setting;
import java.util.ArrayList;
import java.util.List;

/**
 * One departure from the easy case at a time, most of them on a catalog of two million records.
 * DuckDB runs its usual join throughout: it gets no memory limit, and lists no changed values.
 * Cases that need no option of the command also go through Java, a feed and the REST API.
 */
final class Width {
  private static final int RECORDS = 2_000_000;
  private static final Recipe PLAIN = catalog("plain");

  private Width() {}

  static List<Workload> workloads() {
    return List.of(
        workload(PLAIN),
        workload(Recipe.of("key-last", Table.catalog().keyLast(), RECORDS)),
        workload(Recipe.of("long-key", Table.longKeyCatalog(), RECORDS)),
        new Workload("no-key", at -> contenders(Comparison.prepare(PLAIN, at).keyless(), at)),
        workload(Recipe.of("ignore-columns", Table.catalog().stamped(), RECORDS)),
        workload(catalog("reordered", Quirk.REORDERED)),
        workload(catalog("quoted", Quirk.QUOTED)),
        workload(catalog("crlf", Quirk.CRLF)),
        workload(Recipe.of("non-latin", Table.nonLatinCatalog(), RECORDS)),
        workload(catalog("windows-1252", Quirk.WINDOWS_1252)),
        workload(catalog("half-changed").with(new Churn(0, 0.5, 0))),
        workload(catalog("all-changed").with(new Churn(0, 1, 0))),
        workload(catalog("first-load").with(Churn.FIRST_LOAD)),
        workload(catalog("gzip", Quirk.GZIP)),
        workload("changes", PLAIN, "--changes", "changes.csv"),
        workload("op-column", PLAIN, "--op-column", "op"),
        workload(Recipe.of("small", Table.catalog(), 10_000)),
        workload("catalog-256m", Headline.CATALOG, "--memory", "256m"),
        workload("ledger-256m", Headline.LEDGER, "--memory", "256m"));
  }

  private static Recipe catalog(String name, Quirk... quirks) {
    return Recipe.of(name, Table.catalog(), RECORDS, quirks);
  }

  private static Workload workload(Recipe recipe) {
    return workload(recipe.name(), recipe);
  }

  private static Workload workload(String name, Recipe recipe, String... options) {
    return new Workload(name, at -> contenders(Comparison.prepare(recipe, at), at, options));
  }

  private static List<Contender> contenders(Comparison job, Setting setting, String... options) {
    Deltaload deltaload = new Deltaload(setting);
    List<Contender> all = new ArrayList<>(List.of(deltaload.diff(job, options), DuckDb.diff(job)));
    if (options.length == 0) {
      all.add(Deltaload.fromJava("java", job));
      all.add(Feed.byCommand("feed", deltaload, job));
      all.add(Feed.byRequest("rest", deltaload, job));
    }
    return all;
  }
}
