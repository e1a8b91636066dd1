package dev.deltaload.bench.race;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * One program doing a workload's job. Each run has an empty working folder, in which it is set up,
 * timed and checked. Only the command is timed.
 *
 * @param slow whether one run is enough
 */
public record Contender(String name, List<String> command, Step setUp, Step check, boolean slow) {
  /** Untimed work in a run's folder. */
  @FunctionalInterface
  public interface Step {
    void run(Path folder) throws IOException;
  }

  /** Reads what a run found from the files that it left in its folder. */
  @FunctionalInterface
  public interface Answer {
    Object read(Path folder) throws IOException;
  }

  public static Contender of(String name, List<String> command) {
    return new Contender(name, command, folder -> {}, folder -> {}, false);
  }

  public Contender after(Step preparation) {
    return new Contender(name, command, preparation, check, slow);
  }

  public Contender expecting(Object expected, Answer answer) {
    Step agrees =
        folder -> {
          Object found = answer.read(folder);
          if (!found.equals(expected)) {
            throw new BenchException("found " + found + ", but the generator made " + expected);
          }
        };
    return new Contender(name, command, setUp, agrees, slow);
  }

  public Contender once() {
    return new Contender(name, command, setUp, check, true);
  }
}
