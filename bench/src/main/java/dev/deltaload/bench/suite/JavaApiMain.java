package dev.deltaload.bench.suite;

import dev.deltaload.CompareOptions;
import dev.deltaload.Input;
import dev.deltaload.ReadOptions;
import dev.deltaload.diff.Diff;
import java.nio.charset.Charset;
import java.nio.file.Path;

/**
 * The process that is timed for the Java API. Its arguments are the two files, their encoding, the
 * key and the ignored columns.
 */
public final class JavaApiMain {
  private JavaApiMain() {}

  public static void main(String[] args) {
    ReadOptions options = ReadOptions.builder().encoding(Charset.forName(args[2])).build();
    Diff.of(Input.of(Path.of(args[0])).with(options), Input.of(Path.of(args[1])).with(options))
        .key(list(args[3]))
        .compare(CompareOptions.DEFAULTS.withIgnoreColumns(list(args[4])))
        .deltaTo(Path.of("delta.csv"))
        .deletedTo(Path.of("deleted.csv"))
        .summaryTo(Path.of("summary.json"))
        .run();
  }

  private static String[] list(String names) {
    return names.isEmpty() ? new String[0] : names.split(",", -1);
  }
}
