package dev.deltaload.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A standalone Spark master and two workers on loopback, each a process of its own. */
final class Cluster implements AutoCloseable {
  private static final Path HOME = Path.of("target/spark-home").toAbsolutePath();
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  private final Path folder;
  private final List<Process> processes = new ArrayList<>();
  private final List<Process> workers = new ArrayList<>();
  private String url;

  Cluster(Path folder) {
    this.folder = folder;
  }

  void start() throws IOException, InterruptedException {
    List<String> anyPort = List.of("--host", "127.0.0.1", "--port", "0", "--webui-port", "0");
    Process master = start("master", "master.Master", anyPort);
    url = await(master, "master", "Starting Spark master at (spark://\\S+)").group(1);
    for (String name : List.of("worker1", "worker2")) {
      List<String> arguments = new ArrayList<>(anyPort);
      arguments.addAll(List.of("-c", "1", "-m", "1g", "-d", folder.resolve(name).toString(), url));
      workers.add(start(name, "worker.Worker", arguments));
    }
  }

  /** Does what {@code spark-submit} does. Its log is called {@code driver}. */
  Process submit(List<String> jarAndArguments) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("--master", url));
    for (String setting :
        List.of(
            "spark.ui.enabled=false",
            "spark.driver.host=127.0.0.1",
            "spark.executor.memory=512m",
            "spark.executor.extraJavaOptions=" + QUICK_START,
            "spark.cores.max=2",
            "spark.scheduler.minRegisteredResourcesRatio=1",
            "spark.scheduler.maxRegisteredResourcesWaitingTime=120s",
            "spark.shuffle.io.maxRetries=0")) {
      arguments.addAll(List.of("--conf", setting));
    }
    arguments.addAll(jarAndArguments);
    return start("driver", "SparkSubmit", arguments);
  }

  /** Kills the first worker's executor without warning. */
  void killAnExecutor() {
    List<ProcessHandle> executors = workers.get(0).children().toList();
    assertThat(executors).hasSize(1);
    executors.get(0).destroyForcibly();
  }

  /** Waits until a process has logged something. */
  private Matcher await(Process process, String name, String regex)
      throws IOException, InterruptedException {
    Instant limit = Instant.now().plus(Duration.ofMinutes(3));
    while (process.isAlive() && Instant.now().isBefore(limit)) {
      Matcher found = Pattern.compile(regex).matcher(log(name));
      if (found.find()) {
        return found;
      }
      Thread.sleep(20);
    }
    throw new AssertionError(name + " never logged " + regex + ":\n" + log(name));
  }

  String log(String name) throws IOException {
    return Commands.read(folder.resolve(name + ".log"));
  }

  private Process start(String name, String mainClass, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(QUICK_START, "-XX:+UseSerialGC", "-Xmx512m"));
    for (String opened : List.of("sun.nio.ch", "java.nio", "java.lang.invoke", "java.util")) {
      command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
    }
    command.add("-Dspark.master.rest.enabled=false");
    command.addAll(List.of("-cp", HOME + "/jars/*", "org.apache.spark.deploy." + mainClass));
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve(name + ".log").toFile());
    builder.environment().put("SPARK_HOME", HOME.toString());
    builder.environment().put("SPARK_SCALA_VERSION", "2.13");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder
        .environment()
        .put("SPARK_LOCAL_DIRS", Files.createDirectories(folder.resolve("local")).toString());
    Process process = builder.start();
    processes.add(process);
    return process;
  }

  @Override
  public void close() {
    for (Process process : processes) {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly().onExit().join();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
