package dev.deltaload.diff;

import dev.deltaload.DeltaloadException;
import dev.deltaload.Input;
import dev.deltaload.engine.Workers;
import dev.deltaload.format.SnapshotFile;
import dev.deltaload.format.csv.CsvFormat;
import dev.deltaload.io.Content;
import dev.deltaload.io.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;

/** Takes inputs from their paths to open files of records. */
public final class Opener {
  private Opener() {}

  /** Opens several at once, since that can mean converting them. The first one's error wins. */
  static List<SnapshotFile> openAll(
      List<Input> inputs, List<String> key, int threads, Scratch scratch) {
    SnapshotFile[] files = new SnapshotFile[inputs.size()];
    DeltaloadException[] errors = new DeltaloadException[inputs.size()];
    Workers.run(
        threads,
        inputs.size(),
        () ->
            i -> {
              try {
                files[i] = open(inputs.get(i), key, scratch);
              } catch (DeltaloadException e) {
                errors[i] = e;
              }
            });
    for (DeltaloadException error : errors) {
      if (error != null) {
        throw error;
      }
    }
    return List.of(files);
  }

  public static SnapshotFile open(Input input, List<String> key, Scratch scratch) {
    return new CsvFormat().open(content(input, scratch), input.options(), key, scratch);
  }

  private static Content content(Input input, Scratch scratch) {
    if (Files.notExists(input.path())) {
      throw DeltaloadException.usage(input.name() + ": no such file. Check the path.");
    }
    if (Files.isDirectory(input.path())) {
      throw DeltaloadException.usage(input.name() + ": is a folder. Name a file.");
    }
    try {
      if (Files.isRegularFile(input.path())) {
        return scratch.open(input.path(), input.name());
      }
      try (InputStream pipe = Files.newInputStream(input.path())) {
        return scratch.spool(input.name(), pipe::transferTo);
      }
    } catch (IOException e) {
      throw DeltaloadException.io(input.name(), "read", e);
    }
  }
}
