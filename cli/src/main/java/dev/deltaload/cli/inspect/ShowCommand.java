package dev.deltaload.cli.inspect;

import dev.deltaload.cli.shell.Console;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code deltaload show}. */
@Command(hidden = true)
public final class ShowCommand implements Callable<Integer> {
  private final Console console;

  public ShowCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    console.error("This command is not built yet.");
    return 2;
  }
}
