package dev.deltaload.connector.pgp;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The stream of a message, which remembers its own failure. The library would report that as a
 * damaged message, or take it for the end.
 */
final class Ciphertext extends ProxyInputStream {
  private @Nullable Exception failure;

  Ciphertext(InputStream from) {
    super(from);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    try {
      return in.read(into, offset, length);
    } catch (IOException | RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  void rethrowFailure() throws IOException {
    if (failure instanceof IOException checked) {
      throw checked;
    } else if (failure instanceof RuntimeException unchecked) {
      throw unchecked;
    }
  }

  /** The stream belongs to the caller. */
  @Override
  public void close() {}
}
