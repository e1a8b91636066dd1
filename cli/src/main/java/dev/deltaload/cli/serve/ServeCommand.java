package dev.deltaload.cli.serve;

import dev.deltaload.cli.shell.Console;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code deltaload serve}. */
@Command(hidden = true)
public final class ServeCommand implements Callable<Integer> {
  private final Console console;

  public ServeCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    console.error("This command is not built yet.");
    return 2;
  }
}
