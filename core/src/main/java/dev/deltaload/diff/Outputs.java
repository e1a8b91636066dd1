package dev.deltaload.diff;

import dev.deltaload.Change;
import dev.deltaload.DeltaloadException;
import dev.deltaload.Input;
import dev.deltaload.engine.Sink;
import dev.deltaload.format.RecordWriter;
import dev.deltaload.io.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The files that one comparison writes. None appears until all are complete. */
final class Outputs implements AutoCloseable {
  private final List<Path> taken = new ArrayList<>();
  private final List<AtomicFile> files = new ArrayList<>();
  private final List<FileSink> sinks = new ArrayList<>();

  Outputs(List<Input> inputs) {
    inputs.forEach(input -> taken.add(input.path()));
  }

  AtomicFile open(Destination destination) {
    if (destination instanceof Destination.ToFile file) {
      claim(file.path());
    }
    AtomicFile file = destination.open();
    files.add(file);
    return file;
  }

  Sink records(
      Destination destination, RecordWriter writer, Set<Change.Kind> kinds, boolean byteOrderMark) {
    FileSink sink = new FileSink(open(destination), writer, kinds, byteOrderMark);
    sinks.add(sink);
    return sink;
  }

  private void claim(Path path) {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      return;
    }
    for (Path other : taken) {
      if (isSameFile(path, other)) {
        throw DeltaloadException.usage(
            path + ": is also an input or another output, which would be lost. Name another file.");
      }
    }
    taken.add(path);
  }

  private static boolean isSameFile(Path path, Path other) {
    try {
      return Files.isSameFile(path, other);
    } catch (IOException notThereYet) {
      return path.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    }
  }

  void commit() {
    sinks.forEach(FileSink::finish);
    files.forEach(AtomicFile::commit);
  }

  @Override
  public void close() {
    files.forEach(AtomicFile::close);
  }
}
