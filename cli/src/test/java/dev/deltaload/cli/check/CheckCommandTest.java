package dev.deltaload.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.deltaload.cli.Workspace;
import dev.deltaload.cli.Workspace.Result;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  @TempDir Path folder;

  private Result check(String yaml) throws IOException {
    Workspace workspace = new Workspace(folder);
    Files.createDirectories(folder.resolve("in"));
    workspace.write("in/a.csv", "sku\n1\n");
    workspace.write("in/notes.txt", "");
    workspace.write("deltaload.yaml", yaml);
    Result result = workspace.run("check -c @deltaload.yaml");
    assertThat(workspace.files()).containsExactly("deltaload.yaml", "in");
    return result;
  }

  @Test
  void triesEachEndAndCreatesNothing() throws IOException {
    Result result =
        check(
            """
            feeds:
              a: {source: {folder: in, match: "*.csv"}, key: [sku], target: {table: t}}
              b: {source: {folder: in}, target: {folder: out}}
            """);

    assertThat(result.out())
        .contains("a: source in (files: 2, matching: 1)", "b: target out (will be created)")
        .doesNotContain("FAILED");
    assertThat(result.exit()).isZero();
  }

  @Test
  void reportsEveryFailureAndSendsNoData() throws IOException {
    List<String> methods = new CopyOnWriteArrayList<>();
    HttpServer service =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    service.createContext(
        "/",
        exchange -> {
          methods.add(exchange.getRequestMethod());
          exchange.sendResponseHeaders(401, -1);
          exchange.close();
        });
    service.start();
    try {
      Result result =
          check(
              """
              connections:
                odd: {url: "sftp://etl:pass/word@127.0.0.1"}
              feeds:
                a:
                  source: {folder: missing, decrypt: {key: in/notes.txt}}
                  target: {url: "http://127.0.0.1:%d/?key=hidden"}
              """
                  .formatted(service.getAddress().getPort()));

      assertThat(result.err())
          .contains("no such folder", "holds no PGP key", "answers 401", "not of the form sftp://");
      assertThat(result.out() + result.err()).doesNotContain("hidden", "pass/word");
      assertThat(result.exit()).isEqualTo(5);
      assertThat(methods).containsExactly("OPTIONS");
    } finally {
      service.stop(0);
    }
  }
}
