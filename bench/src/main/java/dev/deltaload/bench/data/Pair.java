package dev.deltaload.bench.data;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltaload.bench.data.SnapshotWriter.Tally;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** An old and a new snapshot on disk, with the delta that the generator put between them. */
public record Pair(Recipe recipe, Path old, Path now, Delta delta) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The delta by key, and as a program that knows only lines sees it. */
  public record Delta(Counts records, Counts lines) {}

  /**
   * Generates a pair under {@code data}, unless it is there already. Either way it ends up synced
   * and in the page cache, so that the first contender pays for neither.
   */
  public static Pair prepare(Recipe recipe, Path data) throws IOException {
    Path folder = Files.createDirectories(data.resolve(recipe.name() + "-" + recipe.records()));
    String extension = recipe.has(Quirk.GZIP) ? ".csv.gz" : ".csv";
    Path old = folder.resolve("old" + extension);
    Path now = folder.resolve("new" + extension);
    Path delta = folder.resolve("delta.json");
    if (Stream.of(old, now, delta).allMatch(Files::exists)) {
      cache(old);
      cache(now);
    } else {
      // The counts appear last and whole, so an interrupted pair is never taken for a finished one.
      Files.deleteIfExists(delta);
      Path draft = folder.resolve("delta.json.part");
      JSON.writeValue(draft.toFile(), generate(recipe, old, now));
      Files.move(draft, delta, StandardCopyOption.ATOMIC_MOVE);
    }
    return new Pair(recipe, old, now, JSON.readValue(delta.toFile(), Delta.class));
  }

  private static Delta generate(Recipe recipe, Path old, Path now) {
    List<Tally> tallies =
        Stream.of(Side.OLD, Side.NEW)
            .parallel()
            .map(side -> write(recipe, side, side == Side.OLD ? old : now))
            .toList();
    Tally gone = tallies.get(0);
    Tally come = tallies.get(1);
    // A changed record differs in one field with no line break, so in exactly one line.
    return new Delta(
        new Counts(come.own(), come.changed(), gone.own()),
        new Counts(come.ownLines(), come.changed(), gone.ownLines()).keyless());
  }

  private static Tally write(Recipe recipe, Side side, Path file) {
    try {
      Tally tally;
      try (OutputStream plain = Files.newOutputStream(file);
          OutputStream out =
              recipe.has(Quirk.GZIP) ? new GZIPOutputStream(plain, 1 << 16) : plain) {
        tally = new SnapshotWriter(recipe, side).write(out);
      }
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      return tally;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void cache(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
  }
}
