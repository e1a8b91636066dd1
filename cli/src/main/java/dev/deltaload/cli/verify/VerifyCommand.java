package dev.deltaload.cli.verify;

import dev.deltaload.cli.shell.Console;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code deltaload verify}. */
@Command(hidden = true)
public final class VerifyCommand implements Callable<Integer> {
  private final Console console;

  public VerifyCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    console.error("This command is not built yet.");
    return 2;
  }
}
