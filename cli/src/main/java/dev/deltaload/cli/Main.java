package dev.deltaload.cli;

import dev.deltaload.DeltaloadException;
import dev.deltaload.cli.shell.Console;
import dev.deltaload.io.AtomicFile;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Runs one command, and turns any failure into one line and an exit code. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    if (args.length > 0 && args[0].equals("diff")) {
      discardDraftsAtExit();
    }
    System.exit(run(Console.system(), args));
  }

  /** Feeds clear up after themselves at their next start. A stopped diff has none. */
  static void discardDraftsAtExit() {
    Runtime.getRuntime().addShutdownHook(new Thread(AtomicFile::discardAll));
  }

  /** Runs a command line, and returns its exit code. */
  public static int run(Console console, String... args) {
    // Describing a command takes longer than a small comparison, so only the named one is set up.
    boolean named = args.length > 0 && Commands.ALL.contains(args[0]);
    CommandLine root = Commands.of(named ? List.of(args[0]) : Commands.ALL, console);
    try {
      return new CommandLine.RunLast().execute(root.parseArgs(args.length == 0 ? help() : args));
    } catch (RuntimeException | OutOfMemoryError e) {
      return report(e, console, List.of(args).contains("--debug"));
    } finally {
      console.out().flush();
    }
  }

  private static String[] help() {
    return new String[] {"--help"};
  }

  private static int report(Throwable thrown, Console console, boolean debug) {
    Throwable failure =
        thrown instanceof CommandLine.ExecutionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    if (debug) {
      failure.printStackTrace(console.err());
    }
    if (failure instanceof DeltaloadException known) {
      console.error(known.getMessage());
      return known.kind().exitCode();
    }
    if (failure instanceof ParameterException wrong) {
      String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
      console.error(
          wrong.getCause() instanceof DeltaloadException known
              ? known.getMessage()
              : wrong.getMessage() + ". See '" + command + " --help'.");
      return DeltaloadException.Kind.USAGE.exitCode();
    }
    console.error(
        failure instanceof OutOfMemoryError
            ? "Out of memory. Raise --memory, or lower -j."
            : "A fault in Deltaload itself: "
                + failure
                + ". Please report it, with --debug's output.");
    return DeltaloadException.Kind.OUTSIDE.exitCode();
  }
}
