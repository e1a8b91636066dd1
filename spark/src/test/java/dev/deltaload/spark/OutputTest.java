package dev.deltaload.spark;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaload.CompareOptions;
import dev.deltaload.Summary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
  @TempDir Path folder;
  private Commands commands;
  private List<String> sides;

  @BeforeEach
  void setUp() throws IOException {
    commands = new Commands(folder);
    Catalog catalog = new Catalog(new Random(4), 60);
    sides =
        List.of(
            commands.save("old.csv", Catalog.csv(catalog.old)),
            commands.save("new.csv", Catalog.csv(catalog.now)),
            "-ksku");
  }

  @AfterEach
  void mendDisk() {
    FlakyFileSystem.fails = (action, path) -> false;
  }

  @Test
  void writesEveryOutputAsDiffDoes() throws IOException {
    List<String> local = new ArrayList<>(sides);
    local.addAll(List.of("--changes", commands.path("changes"), "--report", commands.path("page")));
    commands.local(local);
    Commands.Ending ending =
        commands.spark(
            sides,
            "--split-size=500",
            "-o=" + commands.out,
            "--deleted=" + commands.path("our/deleted"),
            "--changes=" + commands.path("our/changes"),
            "--summary=" + commands.path("our/summary"),
            "--report=" + commands.path("our/page"));
    assertThat(ending.code()).isZero();
    assertThat(Commands.join(folder.resolve("our/deleted"), 1))
        .isEqualTo(Commands.read(folder.resolve("deleted")))
        .isEqualTo(Commands.join(commands.out.resolve("_deleted"), 1));
    assertThat(Commands.join(folder.resolve("our/changes"), 0))
        .isEqualTo(Commands.read(folder.resolve("changes")));
    assertThat(folder.resolve("our/summary")).hasSameBinaryContentAs(folder.resolve("summary"));
    assertThat(folder.resolve("our/page")).hasSameBinaryContentAs(folder.resolve("page"));
  }

  @Test
  void keepsOnlyTheAttemptThatSucceeded() throws IOException {
    AtomicBoolean failed = new AtomicBoolean();
    FlakyFileSystem.fails = (action, path) -> action.equals("close") && !failed.getAndSet(true);
    commands.local(sides);
    assertThat(commands.spark(sides, "--split-size=500", "-o=flaky:" + commands.out).code())
        .isZero();
    assertThat(failed).isTrue();
    assertThat(Commands.join(commands.out, 1)).isEqualTo(Commands.read(folder.resolve("delta")));
  }

  @Test
  void leavesNothingWhenTasksKeepFailing() throws IOException {
    FlakyFileSystem.fails = (action, path) -> action.equals("close");
    Commands.Ending ending = commands.spark(sides, "-o=flaky:" + commands.out);
    assertThat(ending.code()).isEqualTo(5);
    assertThat(ending.said()).startsWith("error: flaky:" + commands.out + ": cannot write: the");
    assertThat(Commands.names(folder)).containsExactly("new.csv", "old.csv");
  }

  @Test
  void takesAllBackWhenTheLastOutputFails() throws IOException {
    FlakyFileSystem.fails = (action, to) -> action.equals("rename") && to.getName().equals("out");
    Commands.Ending ending =
        commands.spark(sides, "-o=flaky:" + commands.out, "--deleted=" + commands.path("deleted"));
    assertThat(ending.code()).isEqualTo(5);
    assertThat(Commands.names(folder)).containsExactly("new.csv", "old.csv");
  }

  @Test
  void noticesAnInputThatChangesMeanwhile() throws IOException {
    FlakyFileSystem.fails =
        (action, path) -> {
          try {
            Files.writeString(Path.of(sides.get(1)), "99,x,1\n", APPEND);
            return false;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    Commands.Ending ending = commands.spark(sides, "-o=flaky:" + commands.out);
    assertThat(ending.said()).contains("new.csv: changed while it was being read");
    assertThat(Commands.names(folder)).containsExactly("new.csv", "old.csv");
  }

  @Test
  void replacesNeitherAFolderNorAnInput() throws IOException {
    commands.save("out/precious", "x");
    assertThat(commands.spark(sides, "-o=" + commands.out).said()).contains("exists already");
    assertThat(commands.spark(sides, "-o=" + folder + "/x", "--summary=" + sides.get(0)).said())
        .contains("overlaps an input");
    assertThat(commands.spark(sides, "-o=nowhere://x/y").said()).contains("add its connector");
    assertThat(Commands.names(folder)).containsExactly("new.csv", "old.csv", "out");
    assertThat(Commands.names(commands.out)).containsExactly("precious");
  }

  @Test
  void runsFromJava() throws IOException {
    String old = commands.save("a.csv", "sku,name\n1,Nut\n2,Bolt\n3,Nail\n");
    String now = commands.save("b.csv", "sku,name\n1,NUT\n2,Screw\n4,Pin\n");
    Summary summary =
        SparkDiff.of("flaky:" + old, "file:" + now)
            .key("sku")
            .compare(() -> CompareOptions.DEFAULTS.withIgnoreCase(true))
            .deltaTo(commands.out.toString())
            .run(LocalSpark.CONTEXT);
    assertThat(List.of(summary.added(), summary.changed(), summary.deleted())).containsOnly(1L);
    assertThat(commands.out.resolve("part-00000.csv")).hasContent("sku,name\n2,Screw\n4,Pin\n");
    assertThat(commands.out.resolve("_deleted/part-00000.csv")).hasContent("sku,name\n3,Nail\n");
  }
}
