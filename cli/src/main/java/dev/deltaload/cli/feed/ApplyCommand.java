package dev.deltaload.cli.feed;

import dev.deltaload.cli.shell.Console;
import dev.deltaload.cli.shell.SpendOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code deltaload apply}. */
@Command(description = "Deliver a held run, or all that a feed holds on purpose.")
public final class ApplyCommand implements Callable<Integer> {
  @Parameters(paramLabel = "RUN|FEED", description = "The id of a run, or the name of a feed.")
  private String what;

  @Mixin private FeedOptions options;
  @Mixin private SpendOptions spend;

  private final Console console;

  public ApplyCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    return new Narrator(console, options.json())
        .narrate(
            options.open().withBudget(spend.threads(), spend.memory()),
            "No run is held on purpose.",
            feeds ->
                what.matches("\\d{1,18}") ? feeds.apply(Long.parseLong(what)) : feeds.apply(what));
  }
}
