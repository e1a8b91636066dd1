package dev.deltaload.connector.pgp;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReadAheadInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The stream of a message, read ahead so that decryption need not wait for the network. It
 * remembers its own failure, which the library would report as a damaged message, or take for the
 * end.
 */
final class Ciphertext implements AutoCloseable {
  private static final int AHEAD = 1 << 20;

  private final ExecutorService reader = Executors.newSingleThreadExecutor();
  private final InputStream bytes;
  private volatile @Nullable Throwable failure;

  Ciphertext(InputStream from) throws IOException {
    InputStream watched =
        new ProxyInputStream(CloseShieldInputStream.wrap(from)) {
          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            try {
              return in.read(into, offset, length);
            } catch (IOException | RuntimeException | Error e) {
              failure = e;
              throw e;
            }
          }
        };
    bytes =
        ReadAheadInputStream.builder()
            .setInputStream(watched)
            .setBufferSize(AHEAD)
            .setExecutorService(reader)
            .get();
  }

  InputStream bytes() {
    return bytes;
  }

  /** Throws what the source threw, as it is. */
  void rethrowFailure() throws IOException {
    if (failure != null) {
      throw ExceptionUtils.asRuntimeException(failure);
    } else if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("stopped");
    }
  }

  /** Hands the stream back to its owner: still open, and with no read under way. */
  @Override
  public void close() throws IOException {
    bytes.close();
    CompletableFuture.runAsync(reader::shutdown, reader).join();
  }
}
