package dev.deltaload.connector.peer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real server, started by a test on loopback. scripts/install-file-servers provides them. */
public record Program(Process process, int port) implements AutoCloseable {
  public static final Path HOME =
      Path.of(System.getenv().getOrDefault("DELTALOAD_SERVERS", "/var/tmp/deltaload-servers"));
  public static final Path JAVA = Path.of(System.getProperty("java.home"), "bin");

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Starts a server, and waits until it listens. */
  public static Program start(Path folder, int port, List<String> command) throws Exception {
    Path log = folder.resolve("server.log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    for (int wait = 0; wait < 1200 && process.isAlive(); wait++) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return new Program(process, port);
      } catch (IOException notYet) {
        Thread.sleep(50);
      }
    }
    process.destroyForcibly();
    throw new AssertionError(command + " did not start: " + Files.readString(log));
  }

  /** Runs a command that must succeed, and returns all that it prints. */
  public static String run(Path folder, String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  /** Ends the processes that serve the open connections. */
  public void dropClients() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    dropClients();
    process.destroyForcibly().onExit().join();
  }
}
