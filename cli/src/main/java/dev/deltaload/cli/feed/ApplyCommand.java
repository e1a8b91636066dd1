package dev.deltaload.cli.feed;

import dev.deltaload.cli.shell.Console;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code deltaload apply}. */
@Command(hidden = true)
public final class ApplyCommand implements Callable<Integer> {
  private final Console console;

  public ApplyCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    console.error("This command is not built yet.");
    return 2;
  }
}
