package dev.deltaload.engine;

import dev.deltaload.io.Scratch;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The memory budget for pages, and the temporary file that takes them once it is spent. */
final class Spill {
  private static final int TRANSFER_BYTES = 128 << 10;

  private final Scratch scratch;
  private final AtomicLong budget;
  private final AtomicLong size = new AtomicLong();
  private @Nullable FileChannel file;

  Spill(Scratch scratch, long budget) {
    this.scratch = scratch;
    this.budget = new AtomicLong(budget);
  }

  /** Takes so much memory from the budget, if it is there. */
  boolean reserve(long bytes) {
    return budget.addAndGet(-bytes) >= 0;
  }

  private synchronized FileChannel file() {
    if (file == null) {
      file = scratch.newFile();
    }
    return file;
  }

  /** One thread's way to the file. */
  final class Port {
    private @Nullable ByteBuffer buffer;

    /** Appends the words to the file, and returns their position. */
    long write(long[] words) {
      long start = size.getAndAdd(8L * words.length);
      try {
        for (int done = 0; done < words.length; ) {
          int count = Math.min(words.length - done, TRANSFER_BYTES / 8);
          ByteBuffer bytes = buffer(count);
          bytes.asLongBuffer().put(words, done, count);
          while (bytes.hasRemaining()) {
            file().write(bytes, start + 8L * done + bytes.position());
          }
          done += count;
        }
      } catch (IOException e) {
        throw scratch.failure(e);
      }
      return start;
    }

    /** Fills a page from the file. */
    void read(long position, long[] page) {
      ByteBuffer bytes = buffer(page.length);
      try {
        while (bytes.hasRemaining()) {
          if (file().read(bytes, position + bytes.position()) < 0) {
            throw new EOFException("it was cut short");
          }
        }
      } catch (IOException e) {
        throw scratch.failure(e);
      }
      bytes.flip().asLongBuffer().get(page);
    }

    private ByteBuffer buffer(int words) {
      if (buffer == null) {
        buffer = ByteBuffer.allocate(TRANSFER_BYTES).order(ByteOrder.nativeOrder());
      }
      return buffer.clear().limit(8 * words);
    }
  }
}
