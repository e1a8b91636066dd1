package dev.deltaload.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploadTest {
  private static final int CLIENTS = 50;

  private Site site;

  @BeforeEach
  void start(@TempDir Path folder) {
    site =
        new Site(
            folder,
            """
            server: {max_upload: 1m}
            feeds:
              orders:
                source: {folder: inbox, match: "*.csv"}
                mode: changes
                target: {table: orders, mode: append}
              prices:
                source: {folder: prices, match: "*.csv"}
                mode: changes
                key: [id]
                target: {table: prices}
              stock:
                source: {folder: stock, match: "*.csv", trigger: "flags/{stem}.ok"}
                target: {folder: outbox}
            """);
  }

  @AfterEach
  void stop() {
    site.close();
  }

  /** The table only appends, so a file loaded twice would show. */
  @Test
  void fiftyAtOnceLoseNothingAndLoadNothingTwice() throws Exception {
    CyclicBarrier together = new CyclicBarrier(CLIENTS);
    List<Callable<Integer>> clients = new ArrayList<>();
    for (int i = 0; i < CLIENTS; i++) {
      String id = Integer.toString(i);
      clients.add(
          () -> {
            together.await();
            return site.load("orders", id + ".csv", "id\n" + id + "\n").status();
          });
    }
    ExecutorService pool = Executors.newFixedThreadPool(CLIENTS);
    for (Future<Integer> status : pool.invokeAll(clients)) {
      assertThat(status.get()).isEqualTo(200);
    }
    pool.shutdown();

    assertThat(site.query("SELECT id FROM orders"))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, CLIENTS).mapToObj(Integer::toString).toList());
    assertThat(site.get("/api/runs").json().findValuesAsText("status"))
        .hasSize(CLIENTS)
        .containsOnly("loaded");
  }

  @Test
  void changesThatWaitAreNotReplaced() throws Exception {
    site.upload("orders", "a.csv", "id\n1\n");
    assertThat(site.upload("orders", "a.csv", "id\n2\n").status()).isEqualTo(409);

    site.post("/api/feeds/orders/runs?wait", "");
    site.load("orders", "a.csv", "id\n2\n");
    assertThat(site.query("SELECT id FROM orders")).containsExactly("1", "2");
  }

  @Test
  void norAreTheDeletesThatComeWithThem() throws Exception {
    site.load("prices", "a.csv", "id\n1\n2\n3\n");
    site.upload("prices", "b-deleted.csv", "id\n1\n");
    assertThat(site.upload("prices", "b-deleted.csv", "id\n1\n").status()).isEqualTo(200);
    assertThat(site.upload("prices", "b-deleted.csv", "id\n2\n").status()).isEqualTo(409);

    site.load("prices", "b-delta.csv", "id\n4\n");
    assertThat(site.upload("prices", "b-deleted.csv", "id\n2\n").status()).isEqualTo(200);
    assertThat(site.upload("prices", "b-deleted.csv", "id\n3\n").status()).isEqualTo(409);
    site.load("prices", "b-delta.csv", "id\n5\n");
    assertThat(site.query("SELECT id FROM prices ORDER BY id")).containsExactly("3", "4", "5");
  }

  @Test
  void aTriggerGoesToItsOwnFolder() {
    assertThat(site.load("stock", "a.csv", "id\n1\n").field("message"))
        .contains("waits for its trigger");
    assertThat(site.load("stock", "a.ok", "").field("status")).isEqualTo("loaded");
  }

  @Test
  void namesStayInsideTheFeed() {
    for (String name :
        List.of(
            "..%2Fa.csv",
            "%2E%2E%5Ca.csv",
            ".a.csv",
            "a%0A.csv",
            "c:a.csv",
            "deltaload.yaml",
            "a".repeat(300) + ".csv")) {
      assertThat(site.upload("orders", name, "id\n1\n").status()).as(name).isEqualTo(400);
      assertThat(site.post("/api/feeds/orders/runs?file=" + name, "").status())
          .as(name)
          .isEqualTo(400);
    }
    assertThat(site.folder.toFile().list())
        .containsExactlyInAnyOrder("deltaload.yaml", ".deltaload");
  }

  @Test
  void aBrokenOrOversizedUploadLeavesNothing() throws Exception {
    Path drafts = site.folder.resolve(".deltaload/uploads");
    try (Socket socket = begin("Content-Length: 100\r\n\r\nid\n1\n")) {
      socket.getOutputStream().flush();
      Site.await("the draft", () -> Files.exists(drafts) && drafts.toFile().list().length == 1);
    }
    Site.await("its removal", () -> drafts.toFile().list().length == 0);
    int tooMany = (1 << 20) + 1;
    for (String rest :
        List.of(
            "Content-Length: " + tooMany + "\r\n\r\nid",
            "Transfer-Encoding: chunked\r\n\r\n"
                + Integer.toHexString(tooMany)
                + "\r\n"
                + "x".repeat(tooMany)
                + "\r\n0\r\n\r\n")) {
      try (Socket socket = begin(rest)) {
        assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
            .isEqualTo("HTTP/1.1 413");
      }
    }
    assertThat(drafts).isEmptyDirectory();
    assertThat(site.folder.resolve("inbox")).doesNotExist();
  }

  private Socket begin(String rest) throws Exception {
    Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(site.server.url()).getPort());
    String head =
        "PUT /api/feeds/orders/files/a.csv HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer "
            + Site.TOKEN
            + "\r\n";
    socket.getOutputStream().write((head + rest).getBytes(UTF_8));
    return socket;
  }
}
