package dev.deltaload.bench.race;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;

/** Runs contenders in turn, round after round, so that a noisy minute slows them all alike. */
public final class Race {
  private final Path scratch;
  private final int rounds;
  private final Consumer<String> progress;

  public Race(Path scratch, int rounds, Consumer<String> progress) {
    this.scratch = scratch;
    this.rounds = rounds;
    this.progress = progress;
  }

  /** Returns each contender's measurement by name, in the order given. */
  public Map<String, Measurement> run(String workload, List<Contender> contenders) {
    Map<String, List<Measurement>> runs = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (Contender contender : contenders) {
        if (round == 0 || !contender.slow()) {
          runs.computeIfAbsent(contender.name(), name -> new ArrayList<>())
              .add(runOnce(workload + ", " + contender.name(), contender));
        }
      }
    }
    Map<String, Measurement> results = new LinkedHashMap<>();
    runs.forEach((name, measurements) -> results.put(name, Measurement.of(measurements)));
    return results;
  }

  private Measurement runOnce(String label, Contender contender) {
    Path folder = scratch.resolve("run-" + UUID.randomUUID());
    try {
      Files.createDirectories(folder);
      contender.setUp().run(folder);
      Measurement measurement = Processes.measure(contender.command(), folder);
      contender.check().run(folder);
      PathUtils.deleteDirectory(folder);
      progress.accept(label + ": " + measurement);
      return measurement;
    } catch (IOException | BenchException e) {
      throw new BenchException(label + ": " + e.getMessage() + "\nIts files are in " + folder);
    }
  }
}
