package dev.deltaload.cli.shell;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** The process's standard output. Once its reader has left, as {@code head} does, it discards. */
final class StandardOutput extends OutputStream {
  private OutputStream out = new FileOutputStream(FileDescriptor.out);

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int count) throws IOException {
    try {
      out.write(bytes, from, count);
    } catch (IOException e) {
      // Only the system's wording tells a closed pipe from a full disk.
      if (!String.valueOf(e.getMessage()).contains("pipe")) {
        throw e;
      }
      out = OutputStream.nullOutputStream();
    }
  }
}
