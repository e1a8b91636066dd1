package dev.deltaload.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaload.feed.ledger.Run;
import dev.deltaload.feed.ledger.Status;
import dev.deltaload.feed.run.Problem;
import dev.deltaload.feed.run.RunListener;
import dev.deltaload.feed.state.RunFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Kills a real process at random moments of a backlog. */
class KillTest extends SiteTest {
  private static final int DAYS = 40;

  /** Runs the feeds, and says when it has loaded a file, so that it is killed at work. */
  public static void main(String[] args) {
    RunListener listener =
        new RunListener() {
          @Override
          public void finished(Run run, RunFolder folder) {
            if (run.status() == Status.LOADED) {
              System.out.println();
            }
          }
        };
    Feeds.open(Path.of(args[0])).withListener(listener).run();
  }

  @Test
  void noRowIsLostOrAppliedTwiceAndNoLockStays() throws Exception {
    site.feed(
        "source: {folder: in, processed: done, archive: old}",
        KEY,
        "target: {table: t, mode: append}");
    for (int day = 1; day <= DAYS; day++) {
      site.put("in/" + day + ".csv", Site.records(50 * day));
    }
    Random random = new Random(7);
    for (int kill = 0; kill < Integer.getInteger("kills", 3); kill++) {
      Process process = start();
      try {
        assertThat(process.getInputStream().read()).isNotNegative();
        if (kill == 0) {
          assertThat(site.run().problems())
              .extracting(Problem::kind)
              .containsExactly(Problem.Kind.BUSY);
        }
        Thread.sleep(random.nextInt(120));
      } finally {
        process.destroyForcibly().waitFor();
      }
    }

    assertThat(site.run().exitCode()).isZero();
    assertThat(site.query("SELECT COUNT(*), COUNT(DISTINCT id) FROM t")).isEqualTo("2000,2000");
    assertThat(site.list("old")).hasSize(DAYS - 1);
  }

  private Process start() throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + site.root,
            "-cp",
            System.getProperty("java.class.path"),
            KillTest.class.getName(),
            site.root.resolve("deltaload.yaml").toString())
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }
}
