package dev.deltaload.bench;

import dev.deltaload.bench.race.BenchException;
import dev.deltaload.bench.race.Contender;
import dev.deltaload.bench.race.Race;
import dev.deltaload.bench.race.Report;
import dev.deltaload.bench.race.Workload;
import dev.deltaload.bench.race.Workload.Setting;
import dev.deltaload.bench.suite.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code bench/run} command. */
@Command(
    name = "bench/run",
    sortOptions = false,
    description =
        "Times Deltaload and its peers as whole processes, checks their counts against the"
            + " generator's, and prints median time, peak resident memory and ratios of time.")
public final class Main implements Callable<Integer> {
  private final Path checkout = Path.of(System.getProperty("checkout", "")).toAbsolutePath();
  private final List<Suite> suites = Suite.all();

  @Spec CommandSpec spec;

  @Parameters(paramLabel = "SUITE|WORKLOAD", description = "What to run. Default: headline.")
  List<String> names = List.of("headline");

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Runs of each contender; 0 only generates the inputs. Default: 3.")
  int runs = 3;

  @Option(names = "--scale", paramLabel = "F", description = "Factor on the number of records.")
  double scale = 1;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "Keeps inputs for reuse; empty it after changing a generator. Default: bench/target/data.")
  Path data = checkout.resolve("bench/target/data");

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "CONTENDER",
      description = "Runs only these, such as deltaload,duckdb.")
  List<String> only = List.of();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    Main main = new Main();
    CommandLine command = new CommandLine(main);
    command
        .getCommandSpec()
        .usageMessage()
        .footerHeading("%nSuites and their workloads:%n")
        .footer(main.suites.stream().map(Main::describe).toArray(String[]::new));
    return command;
  }

  @Override
  public Integer call() throws IOException {
    checkArguments();
    try {
      for (Suite suite : suites) {
        run(suite.select(names));
      }
      return 0;
    } catch (BenchException e) {
      spec.commandLine().getErr().println(e.getMessage());
      return 1;
    }
  }

  private void run(Suite suite) throws IOException {
    Setting setting = new Setting(checkout.resolve("deltaload"), data.toAbsolutePath(), scale);
    Race race = new Race(setting.data(), runs, spec.commandLine().getErr()::println);
    Report report = new Report();
    for (Workload workload : suite.workloads()) {
      List<Contender> contenders = chosen(workload.preparation().prepare(setting));
      report.add(workload.name(), race.run(workload.name(), contenders));
    }
    if (runs > 0 && !suite.workloads().isEmpty()) {
      spec.commandLine().getOut().printf("### %s%n%n%s%n", suite.name(), report.markdown());
    }
  }

  private List<Contender> chosen(List<Contender> contenders) {
    List<Contender> chosen =
        contenders.stream().filter(c -> only.isEmpty() || only.contains(c.name())).toList();
    if (chosen.isEmpty()) {
      throw usage("--only names none of " + contenders.stream().map(Contender::name).toList());
    }
    return chosen;
  }

  private void checkArguments() {
    if (runs < 0 || !(scale > 0)) {
      throw usage("--runs must be 0 or more, and --scale more than 0.");
    }
    for (String name : names) {
      if (suites.stream().allMatch(suite -> suite.select(List.of(name)).workloads().isEmpty())) {
        throw usage("No suite or workload is called " + name + ".");
      }
    }
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  private static String describe(Suite suite) {
    List<String> workloads = suite.workloads().stream().map(Workload::name).toList();
    return "  " + suite.name() + ": " + String.join(", ", workloads);
  }
}
