package dev.deltaload.bench.suite;

import dev.deltaload.bench.race.Contender;
import dev.deltaload.bench.race.Processes;
import dev.deltaload.bench.race.Workload;
import dev.deltaload.bench.race.Workload.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a whole run costs beyond the least it must do: compare, and keep a synced copy. */
final class Feed {
  private static final String CONFIGURATION =
      """
      feeds:
        catalog:
          source: {folder: inbox, match: "catalog_{yyyyMMdd}.csv", min_age: 0s}
          key: [sku]
          target: {folder: outbox}
      """;

  private Feed() {}

  static List<Workload> workloads() {
    return List.of(new Workload("feed-folder", Feed::contenders));
  }

  private static List<Contender> contenders(Setting setting) throws IOException {
    Comparison job = Comparison.prepare(Headline.CATALOG, setting);
    Deltaload deltaload = new Deltaload(setting);
    return List.of(secondDay(deltaload, job), diffAndCopy(deltaload, job));
  }

  private static Contender secondDay(Deltaload deltaload, Comparison job) {
    List<String> run = deltaload.command("run", "--json");
    return Contender.of(Deltaload.NAME, run)
        .after(
            folder -> {
              deltaload.build(folder);
              Files.writeString(folder.resolve("deltaload.yaml"), CONFIGURATION);
              Path inbox = Files.createDirectory(folder.resolve("inbox"));
              // Links leave no unwritten pages for the timed run's syncs to wait on.
              Files.createLink(inbox.resolve("catalog_20260101.csv"), job.pair().old());
              Processes.run(run, folder);
              Files.createLink(inbox.resolve("catalog_20260102.csv"), job.pair().now());
            })
        .expecting(job.expected(), folder -> Deltaload.counts(folder.resolve(Processes.OUTPUT)));
  }

  private static Contender diffAndCopy(Deltaload deltaload, Comparison job) {
    Contender diff = deltaload.diff(job);
    List<String> arguments = new ArrayList<>(List.of(job.pair().now().toString()));
    arguments.addAll(diff.command());
    String script = "dd if=\"$1\" of=copy.csv bs=1M conv=fsync; shift; exec \"$@\"";
    return new Contender(
        "diff+copy", Processes.shell(script, arguments), diff.setUp(), diff.check(), false);
  }
}
