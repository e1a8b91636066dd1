package dev.deltaload.bench.suite;

import dev.deltaload.bench.race.Processes;
import dev.deltaload.bench.race.Workload.Setting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** OpenSSH on loopback, serving one export that GnuPG has signed and encrypted. */
record Partner(Path folder, int port) {
  private static final String ENCRYPT =
      """
      set -e
      export GNUPGHOME="$PWD/gnupg"
      rm -rf gnupg; mkdir -m 700 gnupg; mkdir -p files
      gpg --batch --passphrase '' --quick-gen-key partner future-default default never
      gpg --batch --yes -o key.pgp --export-secret-keys partner
      gpg --batch --yes -z "$2" -r partner -o draft -se "$1"
      gpgconf --kill gpg-agent
      chmod a+r draft; mv draft files/catalog.csv.pgp
      """;
  private static final String FETCH =
      """
      set -e
      sftp -q -F none -P "$2" -i "$1/id_ed25519" -o UserKnownHostsFile="$1/known_hosts" \\
        etl@127.0.0.1:catalog.csv.pgp .
      gpg --homedir "$1/gnupg" --batch -o "$3" -d catalog.csv.pgp
      gpgconf --homedir "$1/gnupg" --kill gpg-agent
      """;

  /** The server runs until this process ends. */
  static Partner serve(Setting setting, Path export, int compression) throws IOException {
    Path folder = Files.createDirectories(export.resolveSibling("partner-" + compression));
    if (!Files.exists(folder.resolve("files/catalog.csv.pgp"))) {
      Processes.run(Processes.shell(ENCRYPT, List.of(export.toString(), "" + compression)), folder);
    }
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path script = setting.launcher().resolveSibling("scripts/sftp-server");
    Process server =
        new ProcessBuilder(script.toString(), folder.toString(), "" + port)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("server.log").toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(server::destroy));
    String await =
        "for i in $(seq 100); do grep -q listening server.log && exit; sleep .1; done; cat server.log >&2; exit 1";
    Processes.run(Processes.shell(await, List.of()), folder);
    return new Partner(folder, port);
  }

  Path key() {
    return folder.resolve("key.pgp");
  }

  /** What a script would do in Deltaload's place. */
  List<String> fetchWithTools(String output) {
    return Processes.shell(FETCH, List.of(folder.toString(), "" + port, output));
  }
}
