package dev.deltaload.bench.suite;

import dev.deltaload.bench.data.Counts;
import dev.deltaload.bench.data.Pair;
import dev.deltaload.bench.data.Quirk;
import dev.deltaload.bench.data.Recipe;
import dev.deltaload.bench.race.Contender;
import dev.deltaload.bench.race.Processes;
import dev.deltaload.bench.race.Workload;
import dev.deltaload.bench.race.Workload.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The ledger's second day, mapped by 10,000 explicit and 100 like rules, summed into 6 million
 * totals and compared with the first day's. Both programs kept those, and keep today's. Our counts
 * are checked against DuckDB's.
 */
final class Mapped {
  private static final String CONFIGURATION =
      """
      feeds:
        ledger:
          source: {folder: inbox, match: "ledger_{yyyyMMdd}.csv", min_age: 0s}
          key: [account, entity, product]
          columns:
            account: {map: accounts.csv}
          sum: [amount]
          target: {folder: outbox}
      """;

  /** The like rules all have four characters before the star, so DuckDB can join on those. */
  private static final String TOTALS =
      """
      CREATE TABLE rules AS
      SELECT source, ltrim(target, '-') AS target, starts_with(target, '-') AS flips
      FROM read_csv('accounts.csv', header = true, all_varchar = true);
      CREATE TABLE totals AS
      SELECT coalesce(e.target, l.target) AS account, entity, product,
             sum(CASE WHEN coalesce(e.flips, l.flips) THEN -amount ELSE amount END)::DECIMAL(18, 2) AS amount
      FROM read_csv(%s, auto_detect = false, header = true, columns = {account: 'VARCHAR',
                    entity: 'VARCHAR', product: 'VARCHAR', amount: 'DECIMAL(18, 2)'}) s
      LEFT JOIN (FROM rules WHERE source NOT LIKE '%%*') e ON s.account = e.source
      LEFT JOIN (FROM rules WHERE source LIKE '%%*') l ON s.account[:4] = l.source[:4]
      GROUP BY ALL;
      COPY totals TO '%s';
      """;

  private static final String DELTA =
      """
      COPY (SELECT CASE WHEN o.amount IS NULL THEN 'added'
                        WHEN n.amount IS NULL THEN 'deleted'
                        ELSE 'changed' END AS op, account, entity, product, n.amount
            FROM totals n FULL JOIN 'old.parquet' o USING (account, entity, product)
            WHERE n.amount IS DISTINCT FROM o.amount) TO 'delta.csv' (HEADER)
      """;

  private Mapped() {}

  static List<Workload> workloads() {
    Recipe ledger = Headline.LEDGER;
    Recipe shuffled =
        Recipe.of("ledger-shuffled", ledger.table(), ledger.records(), Quirk.SHUFFLED);
    return List.of(
        new Workload("mapped", setting -> contenders(ledger, setting)),
        new Workload("mapped-shuffled", setting -> contenders(shuffled, setting)));
  }

  private static List<Contender> contenders(Recipe recipe, Setting setting) throws IOException {
    Pair pair = Comparison.prepare(recipe, setting).pair();
    Path kept = Files.createDirectories(pair.old().resolveSibling("mapped"));
    Contender duckDb = DuckDb.running(totals(pair.now(), "new.parquet") + DELTA);
    if (Files.notExists(kept.resolve("delta.csv"))) {
      Files.write(kept.resolve("accounts.csv"), rules());
      Processes.run(DuckDb.running(totals(pair.old(), "old.parquet")).command(), kept);
      Processes.run(duckDb.command(), kept);
    }
    Counts expected = DuckDb.counts(kept.resolve("delta.csv"));
    return List.of(
        secondDay(new Deltaload(setting), pair)
            .expecting(expected, folder -> Deltaload.counts(folder.resolve(Processes.OUTPUT))),
        duckDb
            .after(
                folder -> {
                  for (String name : List.of("accounts.csv", "old.parquet")) {
                    Files.createLink(folder.resolve(name), kept.resolve(name));
                  }
                })
            .expecting(expected, folder -> DuckDb.counts(folder.resolve("delta.csv"))));
  }

  private static String totals(Path ledger, String output) {
    return TOTALS.formatted(DuckDb.literal(ledger), output);
  }

  private static Contender secondDay(Deltaload deltaload, Pair pair) {
    List<String> run = deltaload.command("run", "--json");
    return Contender.of(Deltaload.NAME, run)
        .after(
            folder -> {
              deltaload.build(folder);
              Files.writeString(folder.resolve("deltaload.yaml"), CONFIGURATION);
              Files.write(folder.resolve("accounts.csv"), rules());
              Path inbox = Files.createDirectory(folder.resolve("inbox"));
              Files.createLink(inbox.resolve("ledger_20260101.csv"), pair.old());
              Processes.run(run, folder);
              Files.createLink(inbox.resolve("ledger_20260102.csv"), pair.now());
            });
  }

  /** The ledger uses every fifth code. A fifth of its accounts are left to the like rules. */
  private static List<String> rules() {
    List<String> rules = new ArrayList<>(List.of("source,target,rule name"));
    for (int code = 0; code < 12_500; code++) {
      if (code / 5 % 5 != 0) {
        rules.add((100_000 + code) + (code % 7 == 0 ? ",-A" : ",A") + (4000 + code / 20) + ",");
      }
    }
    for (int block = 1000; block < 1100; block++) {
      rules.add(block + "*,L" + block + ",block " + block);
    }
    return rules;
  }
}
