package dev.deltaload.format.pack;

import dev.deltaload.io.Content;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** An open file as the channel that a zip reader wants. */
final class ContentChannel implements SeekableByteChannel {
  private final Content content;
  private long position;

  ContentChannel(Content content) {
    this.content = content;
  }

  @Override
  public int read(ByteBuffer into) {
    if (position < 0 || position >= size()) {
      return -1;
    }
    byte[] bytes = content.read(position, Math.min(position + into.remaining(), size()));
    into.put(bytes);
    position += bytes.length;
    return bytes.length;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long target) {
    position = target;
    return this;
  }

  @Override
  public long size() {
    return content.size();
  }

  @Override
  public int write(ByteBuffer from) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public void close() {}
}
