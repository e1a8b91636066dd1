package dev.deltaload.bench.suite;

import dev.deltaload.bench.data.Churn;
import dev.deltaload.bench.data.Pair;
import dev.deltaload.bench.data.Recipe;
import dev.deltaload.bench.data.Table;
import dev.deltaload.bench.race.Contender;
import dev.deltaload.bench.race.Processes;
import dev.deltaload.bench.race.Workload;
import dev.deltaload.bench.race.Workload.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * How long curl waits for each page, with 100,000 runs in the ledger. Run 1 is a first load of 1M
 * records, and run 2 a delta of as many. The other runs are copies whose files have expired.
 */
final class ConsolePages {
  private static final Recipe RECIPE =
      Recipe.of("console", Table.catalog(), 1_000_000).with(new Churn(0.05, 0.9, 0.05));
  private static final String CONFIGURATION =
      """
      feeds:
        catalog: {source: {folder: inbox}, key: [sku], target: {folder: outbox}}
      """;
  private static final String MORE_RUNS =
      """
      WITH RECURSIVE ids(n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM ids WHERE n < 100000)
      INSERT INTO deltaload_runs (id, feed, series, file, source, target, origin, status, phase,
        started, finished, added, changed, deleted, unchanged, rejected, started_at, kept, detail)
      SELECT n, feed, series, file, source, target, origin, status, phase, started, finished, added,
        changed, deleted, unchanged, rejected, started_at, 'NOTHING', json_set(detail, '$.id', n)
      FROM ids, deltaload_runs WHERE id = 2;
      UPDATE deltaload_counter SET last_run = 100000;
      """;

  private String url = "";
  private String key = "";
  private long lastPage;

  private ConsolePages() {}

  static List<Workload> workloads() {
    ConsolePages site = new ConsolePages();
    return List.of(
        site.page("feeds", "/", "catalog"),
        site.page("feed", "/feeds/catalog", "/runs/100000"),
        site.page("feed-oldest", "/feeds/catalog?status=loaded&before=20", "/runs/3"),
        site.page("run", "/runs/2", "<ins>"),
        site.page("run-last", "/runs/2?page={last}", "dl-badge\">"),
        site.page("run-key", "/runs/2?key={key}", "dl-badge\">"),
        site.page("first-load-last", "/runs/1?page={last}", "dl-badge\">"),
        site.page("first-load-key", "/runs/1?key={key}", "dl-badge\">"),
        site.page("record", "/feeds/catalog/record?key={key}", "/runs/1\""),
        site.page("metrics", "/metrics", "100000.0"));
  }

  private Workload page(String name, String path, String expected) {
    return new Workload(
        "page-" + name,
        setting -> {
          if (url.isEmpty()) {
            serve(setting);
          }
          String address = url + path.replace("{key}", key).replace("{last}", "" + lastPage);
          List<String> curl = List.of("curl", "-fsS", "-H", Served.AUTHORIZATION, address);
          return List.of(
              Contender.of(Deltaload.NAME, curl)
                  .expecting(
                      true,
                      folder ->
                          Files.readString(folder.resolve(Processes.OUTPUT)).contains(expected)));
        });
  }

  private void serve(Setting setting) throws IOException {
    Deltaload deltaload = new Deltaload(setting);
    Recipe recipe = RECIPE.scaled(setting.scale());
    Path home = setting.data().resolve("console-site-" + recipe.records());
    if (Files.notExists(home.resolve("ready"))) {
      load(deltaload, Pair.prepare(recipe, setting.data()), home);
    }
    deltaload.build(home);
    // The pages before the last few hold changed records, so the whole journal is passed over.
    lastPage = Math.max(1, recipe.records() * 94L / 100 / 50);
    new Served(deltaload, home);
    url = Files.readString(home.resolve(Served.URL));
    key = Files.readString(home.resolve("ready"));
  }

  /** Leaves a key of the old file in {@code ready}. */
  private static void load(Deltaload deltaload, Pair pair, Path home) throws IOException {
    FileUtils.deleteDirectory(home.toFile());
    Files.createDirectories(home);
    Files.writeString(home.resolve("deltaload.yaml"), CONFIGURATION);
    for (Path file : List.of(pair.old(), pair.now())) {
      Processes.run(deltaload.command("run", "catalog", "--file", file.toString()), home);
    }
    Processes.run(List.of("sqlite3", "-bail", ".deltaload/ledger.db", MORE_RUNS), home);
    try (Stream<String> lines = Files.lines(pair.old())) {
      Files.writeString(
          home.resolve("ready"), lines.skip(1).findFirst().orElseThrow().split(",", 2)[0]);
    }
  }
}
