package dev.deltaload.bench.suite;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.partitioningBy;

import dev.deltaload.bench.data.Counts;
import dev.deltaload.bench.race.Contender;
import dev.deltaload.bench.race.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** The contenders that every Linux machine has. */
final class Coreutils {
  private Coreutils() {}

  /**
   * Sorts both files and keeps the lines that only one has. This knows no keys and no quoting, so
   * it is checked against the generator's count of lines: a changed record is one line gone and one
   * come, and an added or deleted record counts once for each of its lines.
   */
  static Contender sortAndComm(Comparison job) {
    String script =
        """
        export LC_ALL=C
        sort -S 1G -T . -o old.sorted "$1"
        sort -S 1G -T . -o new.sorted "$2"
        comm -3 old.sorted new.sorted
        """;
    return Contender.of("sort", Processes.shell(script, job.files()))
        .expecting(job.pair().delta().lines(), folder -> counts(folder.resolve(Processes.OUTPUT)))
        .once();
  }

  /** The floor: reads both files and does nothing with them. */
  static Contender read(Comparison job) {
    return Contender.of("read", Processes.shell("cat \"$1\" \"$2\" > /dev/null", job.files()));
  }

  /** Counts the output of {@code comm}, which indents the lines of its second file. */
  private static Counts counts(Path output) throws IOException {
    try (Stream<String> lines = Files.lines(output)) {
      Map<Boolean, Long> indented =
          lines.collect(partitioningBy(line -> line.startsWith("\t"), counting()));
      return new Counts(indented.getOrDefault(true, 0L), 0, indented.getOrDefault(false, 0L));
    }
  }
}
