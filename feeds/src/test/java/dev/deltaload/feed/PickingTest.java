package dev.deltaload.feed;

import static dev.deltaload.feed.Site.brief;
import static dev.deltaload.feed.Site.only;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaload.feed.ledger.Run;
import dev.deltaload.feed.ledger.Status;
import dev.deltaload.feed.run.Report;
import dev.deltaload.feed.run.RunListener;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class PickingTest extends SiteTest {
  @Test
  void takesEachVersionOfAFileOnce() throws Exception {
    site.feed(INBOX, KEY, TABLE);

    assertThat(brief(site.load("a.csv", "id,v|1,a"))).isEqualTo("loaded +1 ~0 -0");
    assertThat(site.run().runs()).isEmpty();
    assertThat(brief(site.load("a.csv", "id,v|1,b"))).isEqualTo("loaded +0 ~1 -0");
    assertThat(brief(site.load("a.csv", "id,v|1,a"))).isEqualTo("loaded +0 ~1 -0");
    Run same = site.load("a.csv", "id,v|1,a");
    assertThat(brief(same)).isEqualTo("unchanged +0 ~0 -0");
    assertThat(same.warnings()).containsExactly("a.csv has no changes.");
    assertThat(site.load("a.csv", "id,v|1,c").compared().basis().baseline()).isEqualTo(3);
  }

  @Test
  void seesARewriteThatKeepsSizeAndTimeButNotANewLink() throws Exception {
    site.feed(INBOX, KEY, TABLE).load("a.csv", "id,v|1,a");
    Path file = site.root.resolve("in/a.csv");
    FileTime time = Files.getLastModifiedTime(file);

    Files.createLink(site.root.resolve("link"), file);
    assertThat(site.run().runs()).isEmpty();
    Files.setLastModifiedTime(Files.writeString(file, "id,v\n1,b\n"), time);
    assertThat(brief(only(site.run()))).isEqualTo("loaded +0 ~1 -0");
  }

  @Test
  void neverGoesBackwardsUnlessTheFileIsNamed() throws Exception {
    site.feed("source: {folder: in, match: 'x_{yyyyMMdd}.csv'}", KEY, TABLE);
    site.put("in/x_20260103.csv", "id,v|1,c");
    site.put("in/x_20260101.csv", "id,v|1,a");
    assertThat(site.run().runs())
        .extracting(Run::file)
        .containsExactly("x_20260101.csv", "x_20260103.csv");

    Run late = site.load("x_20260102.csv", "id,v|1,b");
    assertThat(late.status()).isEqualTo(Status.SUPERSEDED);
    assertThat(late.warnings().get(0)).contains("older than x_20260103.csv", "--file");
    assertThat(site.table()).isEqualTo("1,c");

    site.run(ASK.withFile(site.root.resolve("in/x_20260102.csv")));
    assertThat(site.table()).isEqualTo("1,b");
    site.run(ASK.withFile(site.put("fix.csv", "id,v|1,z")));
    assertThat(brief(site.load("x_20260104.csv", "id,v|1,d"))).isEqualTo("loaded +0 ~1 -0");

    Report missing = site.run(ASK.withFile(site.root.resolve("none.csv")));
    assertThat(missing.exitCode()).isEqualTo(2);
    assertThat(missing.problems().get(0).error()).hasMessageContaining("none.csv: no such file");
  }

  @Test
  void keepsSeriesApartInOneTable() throws Exception {
    site.feed(
        "source: {folder: in, match: '{series}_*_{yyyyMMdd}.csv'}",
        "key: [period, id]",
        "target: {table: t, series_column: period}",
        "series: {other: {key: [code], format: {delimiter: ';'}, target: {folder: out}}}");
    site.put("in/Q_1_x7_20260101.csv", "id,v|1,a|2,a");
    site.put("in/Q_2_y8_20260101.csv", "id,v|1,b");
    site.put("in/Q_1_z9_20260102.csv", "id,v|2,a");
    site.put("in/other_k_20260101.csv", "code;v|1;a");

    assertThat(site.run().exitCode()).isZero();
    assertThat(site.query("SELECT period, id, v FROM t ORDER BY 1")).isEqualTo("Q_1,2,a|Q_2,1,b");
    assertThat(site.list("out")).containsExactly("other_k_20260101.csv");
  }

  @Test
  void aSeriesMayHaveATableOfItsOwnWhichNoOtherGets() throws Exception {
    String source = "source: {folder: in, match: '{series}_{yyyyMMdd}.csv'}";
    String target = "target: {table: '{series}'}";
    site.feed(source, KEY, target, "series: {b: {key: [code], target: {table: own}}}");
    site.put("in/a_20260101.csv", "id,v|1,a");
    site.put("in/b_20260101.csv", "code,v|x,b");

    assertThat(site.run().exitCode()).isZero();
    assertThat(site.query("SELECT * FROM a")).isEqualTo("1,a");
    site.put("in/OWN_20260101.csv", "id,v|1,c");
    assertThat(site.run().exitCode()).isEqualTo(2);
    assertThat(site.query("SELECT * FROM own")).isEqualTo("x,b");

    for (String other : List.of("c: {target: {table: OWN}}", "own: {key: [id]}")) {
      String series = "series: {b: {target: {table: own}}, " + other + "}";
      assertThatThrownBy(() -> site.feed(source, KEY, target, series).feeds())
          .hasMessageContaining("several series would share the table");
    }
  }

  @Test
  void leavesAFileThatIsTooYoung() throws Exception {
    site.feed("source: {folder: in, min_age: 10m}", KEY, TABLE);
    Files.setLastModifiedTime(site.put("in/a.csv", "id,v|1,a"), FileTime.from(site.now));

    assertThat(site.run().runs()).isEmpty();
    assertThat(site.notes).containsExactly("a.csv has not been still for min_age yet.");
    site.now = site.now.plusSeconds(600);
    assertThat(site.run().runs()).hasSize(1);
  }

  @Test
  void waitsOutAShortMinAge() throws Exception {
    site.feed("source: {folder: in, min_age: 300ms}", KEY, FOLDER);
    Files.writeString(site.root.resolve("in/a.csv"), "id,v\n1,a\n");

    assertThat(site.feeds().withClock(Clock.systemUTC()).run().runs()).hasSize(1);
  }

  @Test
  void leavesAFileThatMovesAfterItWasPicked() throws Exception {
    Path file = site.feed(INBOX, KEY, TABLE).put("in/a.csv", "id,v|1,a");
    RunListener sender =
        new RunListener() {
          @Override
          public void started(Run run) {
            assertThat(file.toFile().setLastModified(1_000_000)).isTrue();
          }
        };

    assertThat(site.feeds().withListener(sender).run()).isEqualTo(new Report(List.of(), List.of()));
    assertThat(brief(only(site.run()))).isEqualTo("loaded +1 ~0 -0");
  }

  @Test
  void aTriggerReleasesItsBatchAndNoLaterFile() throws Exception {
    site.feed("source: {folder: in, trigger: READY}", KEY, TABLE);
    site.put("in/a.csv", "id,v|1,a");
    site.put("in/b.csv", "id,v|1,b");
    assertThat(site.run().runs()).isEmpty();

    site.put("in/READY", "");
    assertThat(site.run().runs()).hasSize(2);
    site.put("in/c.csv", "id,v|1,c");
    assertThat(site.run().runs()).isEmpty();
    site.put("in/READY", "");
    assertThat(site.run().runs()).hasSize(1);
  }

  @Test
  void checksTheCountInATriggerOfAnotherFolder() throws Exception {
    site.feed(
        "source: {folder: in, trigger: 'flags/{stem}.ok', record_count: trigger}", KEY, TABLE);
    site.put("in/a.csv", "id,v|1,a|2,a");
    site.put("flags/a.ok", "3");

    assertThat(only(site.run()).error())
        .isEqualTo("a.csv: has 2 records, but its trigger states 3. Ask for the file again.");
    site.put("flags/a.ok", "2");
    assertThat(brief(only(site.run()))).isEqualTo("loaded +2 ~0 -0");
  }

  @Test
  void checksTheCountInATrailer() throws Exception {
    site.feed(
        "source: {folder: in, record_count: trailer}", "format: {skip_footer: 1}", KEY, TABLE);

    assertThat(site.load("a.csv", "id,v|1,a|1,a|TOTAL 2").status()).isEqualTo(Status.LOADED);
    assertThat(site.load("b.csv", "id,v|1,b|TOTAL 2").exitCode()).isEqualTo(3);
    assertThat(site.table()).isEqualTo("1,a");
  }

  @Test
  void saysWhenAFileIsOverdue() throws Exception {
    site.feed("source: {folder: in, expect_every: 26h}", KEY, TABLE).load("a.csv", "id,v|1,a");

    site.now = site.now.plus(Duration.ofHours(25));
    assertThat(site.run().exitCode()).isZero();
    site.now = site.now.plus(Duration.ofHours(2));
    Report report = site.run();
    assertThat(report.exitCode()).isEqualTo(5);
    assertThat(report.problems().get(0).error()).hasMessageContaining("overdue");
  }

  @Test
  void triesABadFileAgainUntilALaterOneComes() throws Exception {
    site.feed(INBOX, KEY, TABLE).load("a.csv", "id,v|1,a");

    assertThat(site.load("b.csv", "id,v|1,b|2").error()).startsWith("b.csv:3: 1 field");
    assertThat(site.run().exitCode()).isEqualTo(3);
    assertThat(site.run(ASK.withSkipBad(true)).runs()).isEmpty();
    assertThat(brief(site.load("c.csv", "id,v|1,c"))).isEqualTo("loaded +0 ~1 -0");
    assertThat(site.run().runs()).isEmpty();
  }

  @Test
  void seriesThatDifferInCaseNoticeEachOtherInTheirTable() throws Exception {
    site.feed("source: {folder: in, match: '{series}_*.csv'}", KEY, "target: {table: '{series}'}");
    site.load("t_1.csv", "id,v|1,a");
    site.load("T_2.CSV", "id,v|1,b");

    assertThat(site.load("t_3.csv", "id,v|1,a").warnings().get(0)).contains("full run");
    assertThat(site.table()).isEqualTo("1,a");
  }

  @Test
  void aSeriesCannotLeadOutOfTheTargetFolder() throws Exception {
    site.feed(
        "source: {folder: in, match: 'x_{series}_1.csv'}", "target: {folder: 'out/{series}'}");
    site.put("in/x_.._1.csv", "id,v|1,a");

    assertThat(site.load("x_a.b_1.csv", "id,v|1,a").series()).isEqualTo("a.b");
    assertThat(site.list("")).doesNotContain("x_.._1.csv");
  }

  @Test
  void ordersFilesByADateWithHyphens() throws Exception {
    site.feed("source: {folder: in, match: 'x_{yyyy-MM-dd}.csv'}", KEY, TABLE);
    site.put("in/x_2026-01-02.csv", "id,v|1,new");
    site.put("in/x_2026-01-01.csv", "id,v|1,old");

    assertThat(site.run().runs()).hasSize(2);
    assertThat(site.table()).isEqualTo("1,new");
  }
}
