package dev.deltaload.feed;

import static dev.deltaload.feed.Site.brief;
import static dev.deltaload.feed.Site.only;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaload.diff.Diff;
import dev.deltaload.feed.ledger.Run;
import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangesTest extends SiteTest {
  private static final String CHANGES = "mode: changes";

  @ParameterizedTest
  @ValueSource(strings = {"{folder: out}", "{folder: out, op_column: op}"})
  void loadsWhatAnotherFeedSent(String target) throws Exception {
    site.config(
        """
        defaults: {key: [id], source: {match: "x_{yyyyMMdd}.csv", min_age: 0s}}
        feeds:
          load: {mode: changes, needs: [send], source: {folder: out}, target: {table: t}}
          send: {source: {folder: in}, target: %s}
        """
            .formatted(target));
    site.now = Clock.systemUTC().instant().plusSeconds(60);
    site.put("in/x_20260101.csv", "id,v|1,a|2,a|3,a");
    site.put("in/x_20260102.csv", "id,v|1,b|3,a|4,a");
    site.put("in/x_20260103.csv", "id,v|1,b|4,a");

    assertThat(site.run().runs())
        .extracting(Site::brief)
        .hasSize(6)
        .allMatch(run -> run.startsWith("loaded"));
    assertThat(site.table()).isEqualTo("1,b|4,a");
  }

  @Test
  void loadsWhatDiffMade() throws Exception {
    site.feed(CHANGES, INBOX, KEY, TABLE).load("a.csv", "id,v|1,a|2,a");
    Path delta = site.root.resolve("d.csv");
    Diff.of(site.root.resolve("in/a.csv"), site.put("b.csv", "id,v|1,b|3,a"))
        .key("id")
        .deltaTo(delta)
        .deletedTo(site.root.resolve("d-deleted.csv"))
        .run();

    assertThat(site.run(ASK.withFile(delta)).exitCode()).isZero();
    assertThat(site.table()).isEqualTo("1,b|3,a");
  }

  @Test
  void everyCharacterOutlastsTheJournal() throws Exception {
    site.feed(INBOX, KEY, TABLE).load("a.csv", "id,v|1,a|2,a|3,a|4,a|5,a");

    site.load("b.csv", "id,v|1,C:\\temp\\new|2,12345678\t|3,\"5\"\" disk\"|4,é語😀|5,");

    assertThat(site.table()).isEqualTo("1,C:\\temp\\new|2,12345678\t|3,5\" disk|4,é語😀|5,");
    assertThat(site.query("SELECT id FROM t WHERE v IS NULL")).isEqualTo("5");
  }

  @Test
  void loadsAFolderOfPartsAsOneRun() throws Exception {
    site.feed(CHANGES, INBOX, KEY, TABLE).load("a.csv", "id,v|1,a|2,a");
    site.put("in/b/part-00000.csv", "id,v|1,b");
    site.put("in/b/part-00007.csv", "id,v|3,a");
    site.put("in/b/_deleted/part-00000.csv", "id,v|2,a");
    site.put("in/b/_summary.json", "{}");
    assertThat(site.run().runs()).isEmpty();

    site.put("in/b/_SUCCESS", "");
    assertThat(brief(only(site.run()))).isEqualTo("loaded +2 ~0 -1");
    assertThat(site.table()).isEqualTo("1,b|3,a");
    assertThat(site.run().runs()).isEmpty();
    assertThat(brief(only(site.run(ASK.withFile(site.root.resolve("in/b"))))))
        .isEqualTo("loaded +2 ~0 -1");
  }

  @Test
  void honoursADeleteFlag() throws Exception {
    site.feed(CHANGES, "source: {folder: in, op_column: Delete}", KEY, TABLE);
    site.load("a.csv", "id,v,Delete|1,a,|2,a,0");
    site.load("b.csv", "id,v,Delete|1,,1|9,,1");

    assertThat(site.table()).isEqualTo("2,a");
    assertThat(site.load("c.csv", "id,v,Delete|2,,maybe").error())
        .startsWith("c.csv:2: 'maybe' in Delete is no known operation");
  }

  @Test
  void aBadFileBlocksTheLaterOnesAndALateOneIsHeld() throws Exception {
    site.feed(CHANGES, "source: {folder: in, match: '{yyyyMMdd}.csv'}", KEY, TABLE);
    site.put("in/20260103.csv", "id,v|1,c");
    Run bad = site.load("20260102.csv", "id,v|1");

    assertThat(bad.exitCode()).isEqualTo(3);
    site.feeds().discard(bad.id());
    assertThat(only(site.run()).file()).isEqualTo("20260103.csv");
    assertThat(site.load("20260101.csv", "id,v|1,a").error()).contains("older than 20260103.csv");
    assertThat(site.table()).isEqualTo("1,c");
  }

  @Test
  void triesARejectedRecordAgain() throws Exception {
    site.feed(
        CHANGES, INBOX, KEY, "guard: {max_rejects: 5}", "columns: {v: {type: integer}}", TABLE);
    assertThat(site.load("a.csv", "id,v|1,1|2,2.5|3,3.5").counts().rejected()).isEqualTo(2);
    assertThat(site.load("b.csv", "id,v|3,3").counts().rejected()).isEqualTo(1);

    site.feed(CHANGES, INBOX, KEY, "target: {table: u}").load("c.csv", "id,v|4,4");
    assertThat(site.query("SELECT id, v FROM u ORDER BY 1")).isEqualTo("2,2.5|4,4");
  }
}
