package dev.deltaload.cli.diff;

import dev.deltaload.Change;
import dev.deltaload.DeltaloadException;
import dev.deltaload.FileFormat;
import dev.deltaload.Input;
import dev.deltaload.Summary;
import dev.deltaload.cli.shell.Console;
import dev.deltaload.cli.shell.SpendOptions;
import dev.deltaload.diff.Diff;
import java.io.OutputStream;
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
  private static final int SHOWN_OF_EACH_KIND = 10;

  @Parameters(
      index = "0",
      paramLabel = "OLD",
      description =
          "The earlier export: a file, a folder of parts, a glob, or - for standard input.")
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
      description = "Write the delta here. Default: standard output; a terminal gets a table.")
  private @Nullable Path output;

  @Option(names = "--deleted", paramLabel = "FILE", description = "Write deleted records here.")
  private @Nullable Path deleted;

  @Option(names = "--summary", paramLabel = "FILE", description = "Write the counts here, as JSON.")
  private @Nullable Path summaryFile;

  @Option(
      names = "--changes",
      paramLabel = "FILE",
      description = "Write each key with its old and new values here, as JSON Lines.")
  private @Nullable Path changes;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Write a page with the counts, a chart and the first changes here.")
  private @Nullable Path report;

  @Option(
      names = "--op-column",
      paramLabel = "NAME",
      description = "Put deleted records into the delta too, and mark each record in this column.")
  private @Nullable String opColumn;

  @Option(
      names = "--output-format",
      paramLabel = "FORMAT",
      description = "Write csv, json, jsonl, xml or xlsx. Default: as NEW, but csv for xlsx.")
  private @Nullable String outputFormat;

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
    Diff diff = diff();
    List<Change> first = new ArrayList<>();
    Summary summary;
    try (ProgressBar bar = new ProgressBar(console.err(), System::nanoTime)) {
      OutputStream data = console.data();
      if (console.errIsTerminal()) {
        diff.onProgress(bar);
        data = bar.yieldingTo(data);
      }
      route(diff, data, first);
      summary = diff.run();
    }
    Findings.showTable(console, key, first, summary);
    Findings.saySummary(console, summary);
    return exitCode && summary.hasChanges() ? 1 : 0;
  }

  private Diff diff() {
    Diff diff =
        Diff.of(Input.of(old).with(read.options()), Input.of(now).with(read.options()))
            .key(key)
            .compare(compare.options())
            .threads(spend.threads())
            .memory(spend.memory());
    if (report != null) {
      diff.reportTo(report);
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
    if (outputFormat != null) {
      diff.outputFormat(FileFormat.parse(outputFormat));
    }
    return byteOrderMark ? diff.byteOrderMark() : diff;
  }

  /** Decides who gets standard output: the list of changes, a table for a person, or the delta. */
  private void route(Diff diff, OutputStream data, List<Change> first) {
    if (isDash(changes) && isDash(output)) {
      throw DeltaloadException.usage("-o and --changes cannot both be '-'. Name a file for one.");
    }
    if (isDash(changes)) {
      diff.changesTo(data);
    } else if (changes != null) {
      diff.changesTo(changes);
    }
    if (isDash(output)) {
      diff.deltaTo(data);
    } else if (output != null) {
      diff.deltaTo(output);
    } else if (!isDash(changes)) {
      if (console.outIsTerminal() && outputFormat == null) {
        diff.preview(SHOWN_OF_EACH_KIND, first::addAll);
      } else {
        diff.deltaTo(data);
      }
    }
  }

  private static boolean isDash(@Nullable Path path) {
    return path != null && path.toString().equals("-");
  }
}
