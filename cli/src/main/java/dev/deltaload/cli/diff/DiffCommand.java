package dev.deltaload.cli.diff;

import dev.deltaload.Input;
import dev.deltaload.Summary;
import dev.deltaload.cli.shell.Console;
import dev.deltaload.cli.shell.SpendOptions;
import dev.deltaload.diff.Diff;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code deltaload diff}. */
@Command(
    description = "Compare two files, and write the added and changed records.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class DiffCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "OLD", description = "The earlier export.")
  private Path old;

  @Parameters(index = "1", paramLabel = "NEW", description = "The later export.")
  private Path now;

  @Option(
      names = {"-k", "--key"},
      split = ",",
      paramLabel = "COL",
      description = "The columns that identify a record. Default: the whole record.")
  private List<String> key = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the delta here. Default: standard output.")
  private @Nullable Path output;

  @Option(names = "--deleted", paramLabel = "FILE", description = "Write deleted records here.")
  private @Nullable Path deleted;

  @Option(names = "--summary", paramLabel = "FILE", description = "Write the counts here, as JSON.")
  private @Nullable Path summaryFile;

  @Option(
      names = "--op-column",
      paramLabel = "NAME",
      description = "Put deleted records into the delta too, and mark each record in this column.")
  private @Nullable String opColumn;

  @Option(names = "--bom", description = "Start UTF-8 output with a byte order mark.")
  private boolean byteOrderMark;

  @Option(names = "--exit-code", description = "Exit with 1 if the files differ.")
  private boolean exitCode;

  @Mixin private CompareFlags compare;
  @Mixin private ReadFlags read;
  @Mixin private SpendOptions spend;

  private final Console console;

  public DiffCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Summary summary = diff().run();
    summary.warnings().forEach(console::warning);
    sayColumns("added", summary.columnsAdded());
    sayColumns("removed", summary.columnsRemoved());
    console.say(
        summary.added()
            + " added, "
            + summary.changed()
            + " changed, "
            + summary.deleted()
            + " deleted, "
            + summary.unchanged()
            + " unchanged");
    return exitCode && summary.hasChanges() ? 1 : 0;
  }

  private Diff diff() {
    Diff diff =
        Diff.of(Input.of(old).with(read.options()), Input.of(now).with(read.options()))
            .key(key)
            .compare(compare.options())
            .threads(spend.threads())
            .memory(spend.memory());
    if (output == null || output.toString().equals("-")) {
      diff.deltaTo(console.data());
    } else {
      diff.deltaTo(output);
    }
    if (deleted != null) {
      diff.deletedTo(deleted);
    }
    if (summaryFile != null) {
      diff.summaryTo(summaryFile);
    }
    if (opColumn != null) {
      diff.opColumn(opColumn);
    }
    return byteOrderMark ? diff.byteOrderMark() : diff;
  }

  private void sayColumns(String how, List<String> names) {
    if (!names.isEmpty()) {
      console.say("columns " + how + ": " + String.join(", ", names));
    }
  }
}
