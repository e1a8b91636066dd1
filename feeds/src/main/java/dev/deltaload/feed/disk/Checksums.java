package dev.deltaload.feed.disk;

import dev.deltaload.DeltaloadException;
import dev.deltaload.io.Blocks;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** CRC32C, which the processor computes faster than a disk can deliver. */
public final class Checksums {
  private Checksums() {}

  /** Copies a named channel into a new file, and returns the checksum of what passed. */
  public static long copy(String name, ReadableByteChannel from, Path to) throws IOException {
    try (FileChannel out =
        FileChannel.open(to, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      return drain(name, from, out);
    }
  }

  public static long of(String name, ReadableByteChannel content) throws IOException {
    return drain(name, content, null);
  }

  public static long of(Path file) throws IOException {
    try (FileChannel content = FileChannel.open(file)) {
      return of(file.toString(), content);
    }
  }

  /** Whether a file exists and still has this checksum. */
  public static boolean holds(Path file, long checksum) {
    try {
      return of(file) == checksum;
    } catch (NoSuchFileException e) {
      return false;
    } catch (IOException e) {
      throw DeltaloadException.io(file, "read", e);
    }
  }

  private static long drain(String name, ReadableByteChannel from, @Nullable WritableByteChannel to)
      throws IOException {
    CRC32C checksum = new CRC32C();
    Blocks.read(
        name,
        from,
        block -> {
          checksum.update(block);
          for (block.rewind(); to != null && block.hasRemaining(); ) {
            to.write(block);
          }
        });
    return checksum.getValue();
  }
}
