package dev.deltaload.cli.inspect;

import dev.deltaload.cli.shell.Console;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code deltaload history}. */
@Command(hidden = true)
public final class HistoryCommand implements Callable<Integer> {
  private final Console console;

  public HistoryCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    console.error("This command is not built yet.");
    return 2;
  }
}
