package dev.deltaload.bench.race;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs whole processes to their end. */
public final class Processes {
  /** The file in the working folder that takes a process's standard output. */
  public static final String OUTPUT = "stdout";

  static final Path GNU_TIME = Path.of("/usr/bin/time");

  private Processes() {}

  /** A shell script as a command, with its arguments as {@code $1}, {@code $2} and so on. */
  public static List<String> shell(String script, List<String> arguments) {
    List<String> command = new ArrayList<>(List.of("sh", "-ec", script, "sh"));
    command.addAll(arguments);
    return command;
  }

  /** A command that starts a class of the benchmark in a JVM of its own. Add its arguments. */
  public static List<String> java(List<String> options, Class<?> main) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return command;
  }

  /** Runs a command in a folder, and fails with its standard error unless it exits with 0. */
  public static void run(List<String> command, Path folder) throws IOException {
    Path errors = folder.resolve("stderr");
    int code =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve(OUTPUT).toFile())
            .redirectError(errors.toFile())
            .start()
            .onExit()
            .join()
            .exitValue();
    if (code != 0) {
      String said = new String(Files.readAllBytes(errors), UTF_8).strip();
      throw new BenchException("exit code " + code + ": " + said);
    }
  }

  /** Runs a command for its wall time, and for the peak memory of its largest process. */
  static Measurement measure(List<String> command, Path folder) throws IOException {
    if (!Files.isExecutable(GNU_TIME)) {
      throw new BenchException(GNU_TIME + " is missing. Install GNU time, which measures memory.");
    }
    List<String> timed = new ArrayList<>(List.of(GNU_TIME.toString(), "-f", "%M", "-o", "peak"));
    timed.addAll(command);
    long start = System.nanoTime();
    run(timed, folder);
    double seconds = (System.nanoTime() - start) / 1e9;
    long kibibytes = Long.parseLong(Files.readString(folder.resolve("peak")).strip());
    Path note = folder.resolve("note");
    return new Measurement(
        seconds, kibibytes / 1024, Files.exists(note) ? Files.readString(note) : "");
  }
}
