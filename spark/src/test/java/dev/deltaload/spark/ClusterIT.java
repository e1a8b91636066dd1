package dev.deltaload.spark;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, on a real cluster. */
class ClusterIT {
  @TempDir Path folder;

  @Test
  void givesTheSameDeltaWhenAnExecutorDies() throws IOException, InterruptedException {
    Commands commands = new Commands(Files.createDirectory(folder.resolve("data")));
    Catalog catalog = new Catalog(new Random(5), 100_000);
    List<String> sides =
        List.of(
            commands.save("old.csv", Catalog.csv(catalog.old)),
            commands.save("new.csv", Catalog.csv(catalog.now)),
            "-ksku");
    String said = commands.local(sides).said();

    try (Cluster cluster = new Cluster(folder)) {
      cluster.start();
      List<String> arguments = new ArrayList<>(sides);
      arguments.add(0, Path.of("target/deltaload-spark.jar").toAbsolutePath().toString());
      arguments.addAll(List.of("-o", commands.out.toString(), "--split-size=128k", "--exit-code"));
      Process driver = cluster.submit(arguments);
      // By then it holds shuffled pages and has written parts, and all of that must be done again.
      awaitParts(driver, commands.folder, 4);
      cluster.killAnExecutor();

      assertThat(driver.waitFor(3, MINUTES)).isTrue();
      assertThat(cluster.log("driver")).contains("Lost executor", "Resubmit", said);
      assertThat(driver.exitValue()).isEqualTo(1);
    }
    assertThat(Commands.join(commands.out, 1))
        .isEqualTo(Commands.read(commands.folder.resolve("delta")));
    assertThat(Commands.join(commands.out.resolve("_deleted"), 1))
        .isEqualTo(Commands.read(commands.folder.resolve("deleted")));
    assertThat(commands.out.resolve("_summary.json"))
        .hasSameBinaryContentAs(commands.folder.resolve("summary"));
    assertThat(Commands.names(commands.folder)).noneMatch(name -> name.startsWith("."));
  }

  /** Waits until tasks have begun so many parts in the hidden draft, or the driver has ended. */
  private static void awaitParts(Process driver, Path folder, int count)
      throws IOException, InterruptedException {
    for (int tries = 0; driver.isAlive() && tries < 18_000; tries++) {
      String first = Commands.names(folder).get(0);
      if (first.startsWith(".") && Commands.names(folder.resolve(first)).size() >= count) {
        return;
      }
      Thread.sleep(10);
    }
  }
}
