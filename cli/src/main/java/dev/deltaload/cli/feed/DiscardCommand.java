package dev.deltaload.cli.feed;

import dev.deltaload.cli.shell.Console;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code deltaload discard}. */
@Command(description = "Drop a held run, or skip the bad file of a failed one.")
public final class DiscardCommand implements Callable<Integer> {
  @Parameters(paramLabel = "RUN", description = "The id of the run.")
  private long run;

  @Mixin private FeedOptions options;

  private final Console console;

  public DiscardCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    return new Narrator(console, options.json())
        .narrate(options.open(), "Done.", feeds -> feeds.discard(run));
  }
}
