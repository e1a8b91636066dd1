package dev.deltaload.bench.suite;

import com.sun.net.httpserver.HttpServer;
import dev.deltaload.bench.data.Pair;
import dev.deltaload.bench.data.Recipe;
import dev.deltaload.bench.data.Table;
import dev.deltaload.bench.race.Contender;
import dev.deltaload.bench.race.Processes;
import dev.deltaload.bench.race.Workload;
import dev.deltaload.bench.race.Workload.Setting;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Large files over loopback, in 256 MiB: from SFTP through PGP, and to a SOAP service. */
final class Transfers {
  private static final Recipe EXPORT = Recipe.of("catalog", Table.catalog(), 14_000_000);
  private static final Recipe DOCUMENT = Recipe.of("catalog", Table.catalog(), 7_000_000);
  private static final String FETCH =
      """
      connections:
        partner: {url: "sftp://etl@127.0.0.1:%d", private_key: SERVER/id_ed25519, known_hosts: SERVER/known_hosts}
      feeds:
        catalog:
          source: {connection: partner, folder: ., min_age: 0s, decrypt: {key: KEY, signed_by: KEY}}
          %s
      """;
  private static final String UPLOAD =
      """
      feeds:
        files:
          source: {folder: inbox, min_age: 0s}
          format: opaque
          target: {url: "%s", soap: 1.2, attach: %s, template: "<upload>{content}</upload>"}
      """;

  private Transfers() {}

  static List<Workload> workloads() {
    return List.of(
        new Workload("sftp-pgp", setting -> fetch(setting, 1)),
        new Workload("sftp-pgp-uncompressed", setting -> fetch(setting, 0)),
        new Workload("sftp-pgp-table", Transfers::load),
        new Workload("soap-mtom", setting -> upload(setting, "mtom")),
        new Workload("soap-base64", setting -> upload(setting, "base64")));
  }

  /** A dry run of an opaque feed downloads, decrypts and verifies, and does no more. */
  private static List<Contender> fetch(Setting setting, int compression) throws IOException {
    Pair pair = Comparison.prepare(EXPORT, setting).pair();
    Partner partner = Partner.serve(setting, pair.now(), compression);
    String feed = "format: opaque\n    target: {folder: outbox}";
    return List.of(
        run(setting, configuration(partner, feed), "--dry-run")
            .expecting(true, folder -> output(folder).contains("\"file\":\"catalog.csv")),
        Contender.of("sftp+gpg", partner.fetchWithTools("catalog.csv"))
            .expecting(-1L, folder -> Files.mismatch(folder.resolve("catalog.csv"), pair.now())));
  }

  private static List<Contender> load(Setting setting) throws IOException {
    Comparison job = Comparison.prepare(EXPORT, setting);
    Partner partner = Partner.serve(setting, job.pair().now(), 1);
    String feed = "key: [sku]\n    target: {table: catalog}";
    return List.of(
        run(setting, configuration(partner, feed)).expecting(true, Transfers::loaded).once());
  }

  private static String configuration(Partner partner, String feed) {
    return FETCH
        .formatted(partner.port(), feed)
        .replace("SERVER", partner.folder().toString())
        .replace("KEY", partner.key().toString());
  }

  private static List<Contender> upload(Setting setting, String attach) throws IOException {
    Path file = Comparison.prepare(DOCUMENT, setting).pair().now();
    long size = Files.size(file);
    AtomicLong received = new AtomicLong();
    String url = sink(received);
    Contender ours = run(setting, UPLOAD.formatted(url, attach));
    String pipe = attach.equals("base64") ? "base64 -w0 \"$1\"" : "cat \"$1\"";
    String script = pipe + " | curl -sf --noproxy '*' -T - \"$2\"";
    return List.of(
        ours.after(
                folder -> {
                  ours.setUp().run(folder);
                  Files.createLink(
                      Files.createDirectory(folder.resolve("inbox")).resolve("a.bin"), file);
                })
            .expecting(true, folder -> loaded(folder) && received.getAndSet(0) > size),
        Contender.of("curl", Processes.shell(script, List.of(file.toString(), url)))
            .expecting(true, folder -> received.getAndSet(0) >= size));
  }

  /** A service that only counts bytes. Started by a daemon, it ends with this process. */
  private static String sink(AtomicLong received) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            received.set(exchange.getRequestBody().transferTo(OutputStream.nullOutputStream()));
            exchange.sendResponseHeaders(202, -1);
          }
        });
    Thread starter = new Thread(server::start);
    starter.setDaemon(true);
    starter.start();
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/upload";
  }

  private static Contender run(Setting setting, String configuration, String... options) {
    Deltaload deltaload = new Deltaload(setting);
    List<String> command = deltaload.command("run", "--json", "--memory", "256m");
    command.addAll(List.of(options));
    return Contender.of(Deltaload.NAME, command)
        .after(
            folder -> {
              deltaload.build(folder);
              Files.writeString(folder.resolve("deltaload.yaml"), configuration);
            });
  }

  private static boolean loaded(Path folder) throws IOException {
    return output(folder).contains("\"status\":\"loaded\"");
  }

  private static String output(Path folder) throws IOException {
    return Files.readString(folder.resolve(Processes.OUTPUT));
  }
}
