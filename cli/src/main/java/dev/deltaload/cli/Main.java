package dev.deltaload.cli;

import dev.deltaload.ByteSize;
import dev.deltaload.DeltaloadException;
import dev.deltaload.cli.check.CheckCommand;
import dev.deltaload.cli.diff.DiffCommand;
import dev.deltaload.cli.feed.ApplyCommand;
import dev.deltaload.cli.feed.DiscardCommand;
import dev.deltaload.cli.feed.RunCommand;
import dev.deltaload.cli.inspect.HistoryCommand;
import dev.deltaload.cli.inspect.ShowCommand;
import dev.deltaload.cli.inspect.TraceCommand;
import dev.deltaload.cli.sample.InitCommand;
import dev.deltaload.cli.sample.SchemaCommand;
import dev.deltaload.cli.serve.ServeCommand;
import dev.deltaload.cli.shell.Console;
import dev.deltaload.cli.verify.VerifyCommand;
import dev.deltaload.io.AtomicFile;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** Runs one command, and turns any failure into one line and an exit code. */
public final class Main {
  private static final List<String> COMMANDS =
      List.of(
          "diff", "init", "schema", "run", "apply", "discard", "verify", "history", "show", "trace",
          "check", "serve");

  private Main() {}

  public static void main(String[] args) {
    if (args.length > 0 && args[0].equals("diff")) {
      // Feeds clear up after themselves at their next start. A stopped diff has none.
      Runtime.getRuntime().addShutdownHook(new Thread(AtomicFile::discardAll));
    }
    System.exit(run(Console.system(), args));
  }

  /** Runs a command line, and returns its exit code. */
  public static int run(Console console, String... args) {
    CommandLine root = new CommandLine(rootSpec());
    // Describing a command takes longer than a small comparison, so only the named one is set up.
    for (String name :
        args.length > 0 && COMMANDS.contains(args[0]) ? List.of(args[0]) : COMMANDS) {
      root.addSubcommand(name, command(name, console));
    }
    root.setOut(console.out())
        .setErr(console.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(ByteSize.class, ByteSize::parse);
    try {
      return new CommandLine.RunLast().execute(root.parseArgs(args.length == 0 ? help() : args));
    } catch (RuntimeException | OutOfMemoryError e) {
      return report(e, console, List.of(args).contains("--debug"));
    } finally {
      console.out().flush();
    }
  }

  private static Object command(String name, Console console) {
    return switch (name) {
      case "diff" -> new DiffCommand(console);
      case "init" -> new InitCommand(console);
      case "schema" -> new SchemaCommand(console);
      case "run" -> new RunCommand(console);
      case "apply" -> new ApplyCommand(console);
      case "discard" -> new DiscardCommand(console);
      case "verify" -> new VerifyCommand(console);
      case "history" -> new HistoryCommand(console);
      case "show" -> new ShowCommand(console);
      case "trace" -> new TraceCommand(console);
      case "check" -> new CheckCommand(console);
      case "serve" -> new ServeCommand(console);
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static String[] help() {
    return new String[] {"--help"};
  }

  private static CommandSpec rootSpec() {
    String version = Main.class.getPackage().getImplementationVersion();
    CommandSpec spec = CommandSpec.create().name("deltaload");
    spec.version("deltaload " + Objects.requireNonNullElse(version, "(not packaged)"));
    spec.usageMessage()
        .description("Compares each full export with the last, and delivers only what changed.");
    return spec.addOption(flag("Show this help.", "-h", "--help").usageHelp(true).build())
        .addOption(flag("Show a stack trace with an error.", "--debug").build())
        .addOption(
            flag("Show the version.", "--version")
                .versionHelp(true)
                .scopeType(ScopeType.LOCAL)
                .build());
  }

  private static OptionSpec.Builder flag(String description, String... names) {
    return OptionSpec.builder(names).description(description).scopeType(ScopeType.INHERIT);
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
