package dev.deltaload.bench.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class RaceTest {
  private final List<String> progress = new ArrayList<>();

  @TempDir Path scratch;

  @BeforeEach
  void needsGnuTime() {
    assumeTrue(Files.isExecutable(Processes.GNU_TIME));
  }

  @Test
  void contendersTakeTurnsAndASlowOneRunsOnce() {
    List<Contender> contenders =
        List.of(script("a", "true"), script("b", "true").once(), script("c", "true"));

    assertThat(new Race(scratch, 2, progress::add).run("job", contenders).keySet())
        .containsExactly("a", "b", "c");
    assertThat(progress)
        .map(line -> line.substring(0, line.indexOf(':')))
        .containsExactly("job, a", "job, b", "job, c", "job, a", "job, c");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aFailureNamesTheContenderAndQuotesIt() {
    List<Contender> contenders = List.of(script("a", "echo no such column >&2; exit 2"));

    assertThatThrownBy(() -> new Race(scratch, 1, progress::add).run("job", contenders))
        .hasMessageStartingWith("job, a: exit code 2: no such column\nIts files are in " + scratch);
  }

  private static Contender script(String name, String script) {
    return Contender.of(name, Processes.shell(script, List.of()));
  }
}
