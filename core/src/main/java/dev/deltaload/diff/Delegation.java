package dev.deltaload.diff;

import dev.deltaload.FileFormat;
import dev.deltaload.ReadOptions;
import dev.deltaload.Summary;
import dev.deltaload.format.SnapshotFile;
import dev.deltaload.io.Content;
import dev.deltaload.io.Scratch;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a {@link Diff} with another {@link Runner}, and with streams for its outputs, which
 * are flushed and left open. Null stands for no output. It is open to the Spark module, and not
 * part of the API.
 */
public final class Delegation {
  /** Bytes that are not packed, and their format. */
  public record Plain(Content content, FileFormat format) {}

  private final Diff diff;
  private final ReadOptions options;

  /** Takes a comparison whose sides are read alike. */
  public Delegation(Diff diff) {
    this.diff = diff;
    this.options = Sides.withTypedPaths(diff, diff.now).options();
  }

  /** The first half of opening a file. It uses the scratch only if the file is packed. */
  public Plain unpack(Content file, Scratch scratch) {
    Unpacked unpacked = Unpacked.of(file, options, scratch);
    return new Plain(unpacked.content(), unpacked.format());
  }

  public SnapshotFile open(Plain plain, Scratch scratch) {
    return Formats.reader(plain.format).open(plain.content, options, diff.key, scratch);
  }

  public Delegation deltaTo(@Nullable OutputStream stream) {
    diff.delta = destination(stream);
    return this;
  }

  public Delegation deletedTo(@Nullable OutputStream stream) {
    diff.deleted = destination(stream);
    return this;
  }

  public Delegation changesTo(@Nullable OutputStream stream) {
    diff.changes = destination(stream);
    return this;
  }

  public Delegation summaryTo(@Nullable OutputStream stream) {
    diff.summary = destination(stream);
    return this;
  }

  public Delegation reportTo(@Nullable OutputStream stream) {
    diff.report = destination(stream);
    return this;
  }

  public Summary run(Runner runner) {
    try (Scratch scratch = new Scratch(diff.scratch)) {
      return new DiffRun(diff).run(runner, List.of(), scratch);
    }
  }

  private static @Nullable Destination destination(@Nullable OutputStream stream) {
    return stream == null ? null : new Destination.ToStream(stream);
  }
}
