package dev.deltaload.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaload.cli.Main;
import dev.deltaload.cli.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
  @Test
  @Timeout(90)
  void sigtermLetsTheRunFinishAndBeginsNoOther(@TempDir Path folder) throws Exception {
    Workspace work = new Workspace(folder);
    work.write(
        "deltaload.yaml",
        "feeds: {a: {source: {folder: in, min_age: 0s}, key: [id], schedule: 1s, target: {table: a}}}");
    Files.createDirectory(folder.resolve("in"));
    work.write("in/1.csv", "id\n1\n");
    work.write("in/2.csv", "id\n1\n2\n");
    ProcessBuilder command =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve",
                "--port",
                "0")
            .directory(folder.toFile())
            .redirectError(folder.resolve("log").toFile());
    command.environment().remove("DELTALOAD_TOKEN");

    // While the target is locked, the first run cannot end.
    Connection target =
        DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("deltaload.db"));
    target.createStatement().execute("BEGIN IMMEDIATE");
    Process server = command.start();
    try {
      try (target) {
        await(
            () ->
                Files.exists(folder.resolve(".deltaload/runs/1"))
                    && work.read("log").contains("/sign-in?token="));
        server.destroy();
        await(() -> work.read("log").contains("Stopping"));
        Thread.sleep(300);
        assertThat(server.isAlive()).isTrue();
      }
      server.waitFor();
    } finally {
      server.destroyForcibly();
    }

    assertThat(work.run("history --json -c @deltaload.yaml").out())
        .hasLineCount(1)
        .contains("\"status\":\"loaded\"");
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(20);
    }
  }
}
