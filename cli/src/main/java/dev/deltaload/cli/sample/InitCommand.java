package dev.deltaload.cli.sample;

import dev.deltaload.cli.shell.Console;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code deltaload init}. */
@Command(hidden = true)
public final class InitCommand implements Callable<Integer> {
  private final Console console;

  public InitCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    console.error("This command is not built yet.");
    return 2;
  }
}
