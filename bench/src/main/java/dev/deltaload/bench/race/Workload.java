package dev.deltaload.bench.race;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One job, done by several programs. */
public record Workload(String name, Preparation preparation) {
  /** Makes a workload's inputs. */
  @FunctionalInterface
  public interface Preparation {
    /** Returns the contenders. The first is ours, and the others are measured against it. */
    List<Contender> prepare(Setting setting) throws IOException;
  }

  /**
   * What all workloads share.
   *
   * @param launcher the {@code deltaload} command
   * @param data the folder that keeps generated inputs, as an absolute path
   * @param scale the factor on each workload's number of records
   */
  public record Setting(Path launcher, Path data, double scale) {}
}
