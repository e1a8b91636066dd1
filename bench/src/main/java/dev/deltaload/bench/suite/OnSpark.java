package dev.deltaload.bench.suite;

import dev.deltaload.bench.data.Recipe;
import dev.deltaload.bench.race.Contender;
import dev.deltaload.bench.race.Processes;
import dev.deltaload.bench.race.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The Spark jar and a DataFrame full outer join, on one Spark in local mode, and {@code diff}. */
final class OnSpark {
  private static final String PEERS = "dev.deltaload.spark.bench.";

  /** Builds when a source is newer than the jar. Spark is fetched only here. */
  private static final String BUILD =
      """
      cd "$1"
      jar=spark/target/deltaload-spark.jar
      if [ ! -f $jar ] || [ ! -d spark/target/spark-home ] ||
        [ -n "$(find core/src/main cli/src/main spark/src spark/pom.xml -newer $jar)" ]; then
        mvn -q -B -Dquick -Pservers -DskipTests -pl spark -am package >&2
      fi
      """;

  private final Path checkout;
  private final Path target;
  private final Comparison job;

  private OnSpark(Path checkout, Comparison job) {
    this.checkout = checkout;
    this.target = checkout.resolve("spark/target");
    this.job = job;
  }

  static List<Workload> workloads() {
    return List.of(workload(Headline.CATALOG, true), workload(Headline.LEDGER, false));
  }

  private static Workload workload(Recipe recipe, boolean lineBreaks) {
    return new Workload(
        "spark-" + recipe.name(),
        setting -> {
          Comparison job = Comparison.prepare(recipe, setting);
          OnSpark spark = new OnSpark(setting.launcher().resolveSibling("."), job);
          String key = String.join(",", job.key());
          return List.of(
              spark.submit("deltaload-spark", "dev.deltaload.spark.Main", "-k", key, "-o", "delta"),
              spark
                  .submit(
                      "dataframe-join",
                      PEERS + "FullOuterJoin",
                      key,
                      "delta",
                      Boolean.toString(lineBreaks))
                  .once(),
              new Deltaload(setting).diff(job));
        });
  }

  private Contender submit(String name, String mainClass, String... arguments) {
    List<String> command = new ArrayList<>();
    command.addAll(List.of("env", "SPARK_LOCAL_IP=127.0.0.1"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx4g", "-XX:+UseParallelGC"));
    for (String opened : List.of("sun.nio.ch", "java.nio", "java.lang.invoke", "java.util")) {
      command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
    }
    command.addAll(List.of("-cp", target + "/spark-home/jars/*:" + target + "/test-classes"));
    command.addAll(List.of("org.apache.spark.deploy.SparkSubmit", "--master", "local[*]"));
    command.addAll(List.of("--conf", "spark.ui.enabled=false"));
    command.addAll(List.of("--conf", "spark.extraListeners=" + PEERS + "ShuffleMeter"));
    command.addAll(List.of("--class", mainClass, target + "/deltaload-spark.jar"));
    command.addAll(job.files());
    command.addAll(List.of(arguments));
    return Contender.of(name, command)
        .after(this::build)
        .expecting(
            job.expected(), folder -> Deltaload.counts(folder.resolve("delta/_summary.json")));
  }

  private void build(Path folder) throws IOException {
    Processes.run(Processes.shell(BUILD, List.of(checkout.toString())), folder);
  }
}
