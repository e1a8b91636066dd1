package dev.deltaload.connector.service;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * The bodies of a delivery, on disk. All are written before the first is sent, so that each keeps
 * its bytes when the configuration changes, and a record that cannot be sent is found in time.
 */
final class Segments implements AutoCloseable {
  /** One body. They are numbered from 1. */
  record Segment(int number, Payload body, boolean deletes, boolean writes) {}

  static final String BODIES = "segments";
  static final String INDEX = "segments.index";

  /** An index entry has a body's start and end, and the two flags. */
  private static final int ENTRY = 18;

  private final FileChannel bodies;
  private final FileChannel index;

  Segments(Path folder) throws IOException {
    bodies = FileChannel.open(folder.resolve(BODIES));
    index = FileChannel.open(folder.resolve(INDEX));
  }

  int count() throws IOException {
    return Math.toIntExact(index.size() / ENTRY);
  }

  Segment get(int number) {
    ByteBuffer entry =
        ByteBuffer.wrap(Payload.of(index, (number - 1L) * ENTRY, ENTRY).chunk().apply(0));
    long start = entry.getLong();
    Payload body = Payload.of(bodies, start, entry.getLong() - start);
    return new Segment(number, body, entry.get() != 0, entry.get() != 0);
  }

  @Override
  public void close() throws IOException {
    try (bodies) {
      index.close();
    }
  }
}
