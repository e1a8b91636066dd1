package dev.deltaload.cli;

import dev.deltaload.cli.shell.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the generated files of the package into a folder. The build runs it. */
public final class Extras {
  private Extras() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    Files.writeString(
        folder.resolve("completion.bash"),
        AutoComplete.bash("deltaload", Commands.of(Commands.ALL, Console.system())));
  }
}
