package dev.deltaload.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import org.apache.commons.io.function.IOConsumer;

/**
 * Goes through a channel block by block. A large file is mapped, at up to three times the speed.
 */
public final class Blocks {
  private static final int SIZE = 128 << 10;

  private Blocks() {}

  /** Passes on each block, from the channel's position to its end. It is valid for the call. */
  public static void read(String name, ReadableByteChannel channel, IOConsumer<ByteBuffer> blocks)
      throws IOException {
    if (channel instanceof FileChannel file) {
      read(name, file, blocks);
      return;
    }
    for (ByteBuffer block = ByteBuffer.allocate(SIZE); channel.read(block.clear()) >= 0; ) {
      blocks.accept(block.flip());
    }
  }

  private static void read(String name, FileChannel file, IOConsumer<ByteBuffer> blocks)
      throws IOException {
    Mappings mappings = new Mappings();
    Content content = new Content(name, file, mappings, new Excerpts());
    Window window = new Window(content, content.size(), SIZE);
    window.seek(file.position());
    window.readSteadily();
    mappings.allow(1);
    try {
      while (!window.reachesEnd()) {
        window.advance(window.limit());
        blocks.accept(ByteBuffer.wrap(window.bytes(), 0, window.limit()));
      }
    } catch (InternalError e) {
      throw Mappings.fault(e);
    } finally {
      mappings.allow(0);
    }
  }
}
