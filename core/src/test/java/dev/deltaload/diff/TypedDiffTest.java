package dev.deltaload.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.deltaload.CompareOptions;
import dev.deltaload.Reject;
import dev.deltaload.Summary;
import dev.deltaload.value.ValueType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypedDiffTest {
  private static final CompareOptions TYPED =
      CompareOptions.DEFAULTS.withTypes(
          Map.of("ID", ValueType.valueOf("integer"), "day", ValueType.valueOf("date")));

  @TempDir Path folder;

  private Diff diff(String old, String now) throws IOException {
    return Diff.of(
            Files.writeString(folder.resolve("old.csv"), "id,day\n" + old),
            Files.writeString(folder.resolve("new.csv"), "id,day\n" + now))
        .key("id")
        .compare(TYPED);
  }

  @Test
  void keysAndValuesMatchByValue() throws IOException {
    Diff diff = diff("007,2027-03-04\n8,\n", "8, \n7,4 Mar 2027\n");
    assertThat(diff.run().unchanged()).isEqualTo(2);
    assertThat(diff.key().run().unchanged()).isEqualTo(2);
  }

  @Test
  void twoSpellingsOfAKeyAreOneKey() throws IOException {
    assertThatThrownBy(diff("", "007,2027-03-04\n7,2027-03-05\n")::run)
        .hasMessageContaining("new.csv:3");
  }

  @Test
  void misfitsAreRejectsAndDeleteNothing() throws IOException {
    List<Reject> rejects = new ArrayList<>();
    ByteArrayOutputStream delta = new ByteArrayOutputStream();
    Summary summary =
        diff("1,2027-03-04\n", "1,03/04/2027\r\n2,2027-03-04\nx,\n13,\n")
            .check(row -> "13".equals(row.get("id")) ? "unlucky" : null)
            .onReject(rejects::add)
            .deltaTo(delta)
            .run();

    assertThat(rejects)
        .extracting(Reject::line, Reject::key, Reject::text)
        .containsExactly(
            tuple(2L, List.of("1"), "1,03/04/2027"),
            tuple(4L, List.of("x"), "x,"),
            tuple(5L, List.of("13"), "13,"));
    assertThat(rejects.get(0).reason()).startsWith("day: '03/04/2027' is ambiguous");
    assertThat(delta.toString(UTF_8)).isEqualTo("id,day\n2,2027-03-04\n");
    assertThat(List.of(summary.added(), summary.changed(), summary.deleted()))
        .containsExactly(1L, 0L, 0L);
    assertThat(summary.changedByColumn()).isEmpty();
  }

  @Test
  void correctedMisfitIsAChange() throws IOException {
    assertThat(diff("1,soon\n", "1,2027-03-04\n").run().changed()).isEqualTo(1);
  }

  @Test
  void normalizersSeeCanonicalText() throws IOException {
    CompareOptions byMonth = TYPED.withNormalizers(Map.of("day", day -> day.substring(0, 7)));
    assertThat(diff("1,2027-03-04\n", "1,25.03.2027\n").compare(byMonth).run().hasChanges())
        .isFalse();
  }
}
