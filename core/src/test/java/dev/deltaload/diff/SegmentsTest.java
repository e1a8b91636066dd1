package dev.deltaload.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaload.Input;
import dev.deltaload.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SegmentsTest {
  @TempDir Path folder;

  private Snapshot open(String name, String text) throws IOException {
    return Snapshot.open(Input.of(Files.writeString(folder.resolve(name), text)), List.of());
  }

  @ParameterizedTest
  @CsvSource({"0,5,2", "10,5,1", "11,5,4", "3,100,2", "20000,999,3"})
  void segmentsHoldEveryRecordOnce(int records, int size, int threads) throws IOException {
    String text =
        IntStream.range(0, records)
            .mapToObj(i -> i + ",\"two\nlines\"\n")
            .collect(Collectors.joining("", "id,note\n", ""));
    try (Snapshot snapshot = open("a.csv", text)) {
      List<Row> all = new ArrayList<>();
      snapshot.forEach((row, line) -> all.add(row));
      Map<Long, Segment> segments = new ConcurrentSkipListMap<>();
      snapshot.forEachSegment(size, threads, segment -> segments.put(segment.index(), segment));

      assertThat(segments).hasSize((records + size - 1) / size);
      for (Segment segment : segments.values()) {
        int from = (int) segment.index() * size;
        assertThat(segment.rows()).isEqualTo(all.subList(from, Math.min(from + size, records)));
        assertThat(segment.line()).isEqualTo(2 + 2L * from);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a.xml   | <r><i id="1"/><i id="2"/><i id="3"/></r>
      a.json  | [{"@id":1},{"@id":2},{"@id":3}]
      a.jsonl | {"@id":1}~{"@id":2}~{"@id":3}
      """)
  void everyFormatHasSegments(String name, String text) throws IOException {
    try (Snapshot snapshot = open(name, text.replace('~', '\n'))) {
      Map<Long, List<String>> ids = new ConcurrentSkipListMap<>();
      snapshot.forEachSegment(
          2,
          2,
          one -> ids.put(one.index(), one.rows().stream().map(row -> row.get("@id")).toList()));
      assertThat(ids.values()).containsExactly(List.of("1", "2"), List.of("3"));
    }
  }

  @Test
  void noSegmentFollowsABadRecord() throws IOException {
    try (Snapshot snapshot = open("a.csv", "id,note\n1,a\n2\n3,c\n4,d\n")) {
      Map<Long, Segment> seen = new ConcurrentSkipListMap<>();
      assertThatThrownBy(() -> snapshot.forEachSegment(1, 3, one -> seen.put(one.index(), one)))
          .hasMessageContaining("a.csv:3: ");
      assertThat(seen).containsOnlyKeys(0L);
    }
  }
}
