package dev.deltaload.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaload.CompareOptions;
import dev.deltaload.Input;
import dev.deltaload.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON Lines whose member {@code at} is ignored. */
class IgnoredMembersTest {
  private static final List<String> VALUES =
      """
      1
      20
      -1.5e3
      null
      ""
      "é"
      "a long text, with } in it"
      "1234567\\\\"
      "x\\",\\"at\\":\\"1"
      "x\\",\\"at\\":\\"2"
      {"b":0,"at":1}
      {"b":0,"at":2}
      [1,{"at":1}]
      [1,{"at":2}]
      """
          .lines()
          .toList();

  @TempDir Path folder;

  @Test
  void onlyOtherMembersMakeAChange() throws IOException {
    Random random = new Random(1);
    StringBuilder old = new StringBuilder();
    StringBuilder now = new StringBuilder();
    int id = 0;
    for (int round = 0; round < 10; round++) {
      for (String before : VALUES) {
        for (String after : VALUES) {
          long layout = random.nextLong();
          old.append(line(++id, before, VALUES.get(random.nextInt(VALUES.size())), layout));
          now.append(line(id, after, VALUES.get(random.nextInt(VALUES.size())), layout));
        }
      }
    }
    Summary summary = compare(old.toString(), now.toString());
    assertThat(summary.unchanged()).isEqualTo(10L * VALUES.size());
    assertThat(summary.changed()).isEqualTo(id - summary.unchanged());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "01", "1x", "\"a", "\"a\\\"", "\"\\q\"", "\"\t\"", "1,", "\"a\"b"})
  void aFaultInAnIgnoredMemberIsFound(String value) {
    String start = "{\"id\":1,\"at\":1}\n{\"id\":2,\"at\":";
    assertThatThrownBy(() -> compare(start + "1}\n", start + value + "}\n"))
        .hasMessageContaining("new.jsonl:2:");
  }

  private static String line(int id, String value, String ignored, long layout) {
    Random random = new Random(layout);
    String space = random.nextBoolean() ? " " : "";
    List<String> members =
        new ArrayList<>(List.of("\"id\":" + id, "\"a\":" + value, "\"at\":" + space + ignored));
    Collections.shuffle(members, random);
    return "{" + String.join("," + space, members) + "}\n";
  }

  private Summary compare(String old, String now) throws IOException {
    return Diff.of(save("old.jsonl", old), save("new.jsonl", now))
        .key("id")
        .compare(CompareOptions.DEFAULTS.withIgnoreColumns("at"))
        .deltaTo(folder.resolve("delta.jsonl"))
        .run();
  }

  private Input save(String name, String text) throws IOException {
    return Input.of(Files.writeString(folder.resolve(name), text));
  }
}
