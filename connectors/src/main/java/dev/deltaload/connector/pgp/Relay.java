package dev.deltaload.connector.pgp;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.Uncheck;

/**
 * Passes bytes on to a slow stream from another thread, in order. That thread starts with the first
 * full chunk and ends when it is idle, so a short text needs none, and nothing has to be closed.
 */
final class Relay extends OutputStream {
  static final int CHUNK = 64 << 10;
  static final int MOST_CHUNKS = 32;

  private final OutputStream to;
  private final Executor writer =
      new ThreadPoolExecutor(0, 1, 100, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>());
  private final Queue<CompletableFuture<ByteArrayOutputStream>> underWay = new ArrayDeque<>();
  private ByteArrayOutputStream chunk = new ByteArrayOutputStream();

  Relay(OutputStream to) {
    this.to = to;
  }

  @Override
  public void write(int oneByte) {
    chunk.write(oneByte);
    handOverIfFull();
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    for (int end = offset + length; offset < end; ) {
      int count = Math.min(end - offset, CHUNK - chunk.size());
      chunk.write(bytes, offset, count);
      offset += count;
      handOverIfFull();
    }
  }

  /** Returns once the other stream has every byte, and throws if it has refused one. */
  @Override
  public void flush() {
    while (!underWay.isEmpty()) {
      underWay.remove().join();
    }
    drain(chunk);
  }

  private void handOverIfFull() {
    if (chunk.size() == CHUNK) {
      ByteArrayOutputStream full = chunk;
      underWay.add(CompletableFuture.supplyAsync(() -> drain(full), writer));
      chunk =
          underWay.size() < MOST_CHUNKS
              ? new ByteArrayOutputStream(CHUNK)
              : underWay.remove().join();
    }
  }

  private ByteArrayOutputStream drain(ByteArrayOutputStream full) {
    Uncheck.accept(full::writeTo, to);
    full.reset();
    return full;
  }
}
