package dev.deltaload.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltaload.Input;
import dev.deltaload.ReadOptions;
import dev.deltaload.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compares and reads files that a test gives as text. */
record TextPair(Path folder, String extension, ReadOptions options) {
  TextPair(Path folder, String extension) {
    this(folder, extension, ReadOptions.DEFAULTS);
  }

  TextPair with(ReadOptions.Builder others) {
    return new TextPair(folder, extension, others.build());
  }

  TextPair records(String path) {
    return with(options.toBuilder().records(path));
  }

  Input save(String name, byte[] bytes) {
    try {
      String file = name + "." + extension;
      return new Input(Files.write(folder.resolve(file), bytes), file, options);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Diff diff(String old, String now) {
    return Diff.of(save("old", old.getBytes(UTF_8)), save("new", now.getBytes(UTF_8)));
  }

  List<Row> rows(String text, String... key) {
    return rows(save("new", text.getBytes(UTF_8)), key);
  }

  static List<Row> rows(Input input, String... key) {
    List<Row> rows = new ArrayList<>();
    try (Snapshot snapshot = Snapshot.open(input, List.of(key))) {
      snapshot.forEach((row, line) -> rows.add(row));
    }
    return rows;
  }

  static String delta(Diff diff) {
    ByteArrayOutputStream delta = new ByteArrayOutputStream();
    diff.deltaTo(delta).run();
    return delta.toString(UTF_8);
  }
}
