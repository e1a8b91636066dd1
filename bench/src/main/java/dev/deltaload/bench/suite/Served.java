package dev.deltaload.bench.suite;

import dev.deltaload.bench.race.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** {@code deltaload serve} in a folder, until it is stopped or this process ends. */
final class Served {
  /** The file in the folder that holds its address. */
  static final String URL = "url";

  private static final String TOKEN = UUID.randomUUID().toString();

  /** The header that lets a request in. */
  static final String AUTHORIZATION = "Authorization: Bearer " + TOKEN;

  private final Process server;

  Served(Deltaload deltaload, Path home) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(deltaload.command("serve", "--port", "0"))
            .directory(home.toFile())
            .redirectError(home.resolve("log").toFile());
    command.environment().put("DELTALOAD_TOKEN", TOKEN);
    server = command.start();
    Runtime.getRuntime().addShutdownHook(new Thread(server::destroy));
    String listening = "until grep -o 'http://.*' log; do kill -0 \"$1\"; sleep 0.1; done";
    Processes.run(Processes.shell(listening, List.of("" + server.pid())), home);
    Files.writeString(home.resolve(URL), Files.readString(home.resolve(Processes.OUTPUT)).strip());
  }

  void stop() {
    server.destroy();
    server.onExit().join();
  }
}
