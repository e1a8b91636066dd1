package dev.deltaload.feed;

import static dev.deltaload.feed.Site.brief;
import static dev.deltaload.feed.Site.only;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaload.feed.ledger.Status;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class DropFolderTest extends SiteTest {
  private static final String ROTATING = "source: {folder: in, processed: done, archive: old}";

  @Test
  void worksOffABacklogAndRotatesItsFiles() throws Exception {
    site.feed(ROTATING, KEY, FOLDER);
    site.put("in/a.csv", "\uFEFFid,v|1,a|2,a");
    site.put("in/b.csv", "id,v|1,b|3,a");
    site.put("in/c.csv", "id,v|3,a|1,b");

    assertThat(site.run().runs())
        .extracting(Site::brief)
        .containsExactly("loaded +2 ~0 -0", "loaded +1 ~1 -1", "unchanged +0 ~0 -0");
    assertThat(site.list("out")).containsExactly("a.csv", "b-delta.csv");
    assertThat(site.read("out/a.csv")).isEqualTo("id,v|1,a|2,a");
    assertThat(site.read("out/b-delta.csv")).isEqualTo("id,v|1,b|3,a");
    assertThat(site.read("out-deleted/b-deleted.csv")).isEqualTo("id,v|2,a");
    assertThat(site.list("in")).isEmpty();
    assertThat(site.list("done")).containsExactly("c.csv");
    assertThat(site.list("old")).containsExactly("a.csv", "b.csv");
  }

  @Test
  void addsTheRunToANameThatIsTaken() throws Exception {
    site.feed(ROTATING, KEY, FOLDER);
    for (String value : List.of("a", "b", "c")) {
      site.load("x.csv", "id,v|1," + value);
    }

    assertThat(site.list("out")).containsExactly("x-3-delta.csv", "x-delta.csv", "x.csv");
    assertThat(site.list("old")).containsExactly("x-3.csv", "x.csv");
  }

  @Test
  void takesOverAnExistingInstallation() throws Exception {
    site.feed(ROTATING, KEY, FOLDER).put("done/a.csv", "id,v|1,a|2,a");
    site.put("in/b.csv", "id,v|1,a|2,b");

    assertThat(site.run().exitCode()).isZero();
    assertThat(site.list("out")).containsExactly("b-delta.csv");
    assertThat(site.read("out/b-delta.csv")).isEqualTo("id,v|2,b");
    assertThat(site.list("old")).containsExactly("a.csv");
  }

  @Test
  void namesSeveralProcessedFilesOfOneSeries() throws Exception {
    site.feed(ROTATING, KEY, FOLDER).put("done/a.csv", "id,v|1,a");
    site.put("done/b.csv", "id,v|1,b");

    assertThat(site.load("c.csv", "id,v|1,c").error())
        .contains("several files of one series: a.csv, b.csv");
    assertThat(site.list("in")).containsExactly("c.csv");
  }

  @Test
  void anOutsideFaultStopsTheSeriesAndLeavesItsFiles() throws Exception {
    Path obstacle = site.feed(ROTATING, KEY, FOLDER).put("out", "a file in the folder's place");
    site.put("in/a.csv", "id,v|1,a");
    site.put("in/b.csv", "id,v|1,b");

    assertThat(only(site.run()).exitCode()).isEqualTo(5);
    assertThat(site.list("in")).containsExactly("a.csv", "b.csv");
    Files.delete(obstacle);
    assertThat(site.run().exitCode()).isZero();
    assertThat(site.list("out")).containsExactly("a.csv", "b-delta.csv");
  }

  @Test
  void ignoredDeletesTripNoGuard() throws Exception {
    site.feed(INBOX, KEY, "target: {folder: out, deletes: ignore}").load("a.csv", Site.records(50));

    assertThat(brief(site.load("b.csv", "id,v|1,b"))).isEqualTo("loaded +0 ~1 -0");
    assertThat(site.list("out-deleted")).isEmpty();
  }

  @Test
  void keepsTheFormatOfTheSource() throws Exception {
    site.feed(INBOX, KEY, FOLDER).load("a.jsonl", "{\"id\":1,\"v\":[1]}|{\"id\":2,\"v\":[2]}");
    site.load("b.jsonl", "{\"id\":1,\"v\":[1,5]}");

    assertThat(site.read("out/b-delta.jsonl")).isEqualTo("{\"id\":1,\"v\":[1,5]}");
    assertThat(site.read("out-deleted/b-deleted.jsonl")).isEqualTo("{\"id\":2,\"v\":[2]}");
  }

  @Test
  void aSnapshotFeedRefusesADelta() throws Exception {
    site.feed(INBOX, KEY, TABLE);

    assertThat(site.load("a-delta.csv", "id,v|1,a").error())
        .contains("named like a delta", "mode: changes");
  }

  @Test
  void sendsAnOpaqueFileWhenItsNameOrContentIsNew() throws Exception {
    site.feed(INBOX, "format: opaque", "target: {folder: out, trigger: '{name}.ok'}");
    site.load("b.pdf", "\uFEFF\"one");
    Files.setLastModifiedTime(site.put("in/a.pdf", "\uFEFF\"one"), FileTime.fromMillis(0));

    assertThat(only(site.run()).status()).isEqualTo(Status.LOADED);
    assertThat(site.load("b.pdf", "\uFEFF\"one").status()).isEqualTo(Status.UNCHANGED);
    assertThat(site.load("b.pdf", "two").status()).isEqualTo(Status.LOADED);
    assertThat(site.list("out"))
        .containsExactly("a.pdf", "a.pdf.ok", "b-4.pdf", "b-4.pdf.ok", "b.pdf", "b.pdf.ok");
    assertThat(site.read("out/a.pdf")).isEqualTo("\uFEFF\"one");
  }

  @Test
  void tellsOpaqueFilesApartThatHaveOneChecksum() throws Exception {
    site.feed(INBOX, "format: opaque", "target: {folder: out}");
    for (byte first = 1; first <= 2; first++) {
      // All data that ends in its own checksum has the same one.
      CRC32C checksum = new CRC32C();
      checksum.update(first);
      ByteBuffer content = ByteBuffer.allocate(5).order(ByteOrder.LITTLE_ENDIAN);
      content.put(first).putInt((int) checksum.getValue());
      Path file = Files.write(site.put("in/a.bin", ""), content.array());
      Files.setLastModifiedTime(file, FileTime.fromMillis(first * 1000L));
      assertThat(only(site.run()).status()).isEqualTo(Status.LOADED);
    }
  }

  @Test
  void runsTheExample() throws Exception {
    FileUtils.copyDirectory(new File("../examples/drop-folder"), site.root.toFile());
    site.now = Clock.systemUTC().instant().plusSeconds(60);

    assertThat(site.run().exitCode()).isZero();
    assertThat(site.list("import"))
        .containsExactly(
            "Import_Summer_20260301_020000.csv",
            "Import_Summer_20260302_020000-delta.csv",
            "Import_Winter_20260302_020500.csv");
    assertThat(site.read("import-deleted/Import_Summer_20260302_020000-deleted.csv"))
        .endsWith("stage|bo@example.com,Applicant B,History,applied");
    assertThat(site.list("processed")).hasSize(2);
    assertThat(site.list("archive")).containsExactly("Import_Summer_20260301_020000.csv");
  }
}
