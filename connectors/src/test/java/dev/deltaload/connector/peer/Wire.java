package dev.deltaload.connector.peer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.IOUtils;

/** The network between a client and a test's own server, which fails on demand. */
public final class Wire implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final AtomicReference<String> dropAfter = new AtomicReference<>();
  private final AtomicLong untilCut = new AtomicLong(Long.MAX_VALUE);
  private final AtomicLong received = new AtomicLong();
  private final AtomicInteger faults = new AtomicInteger();
  private volatile boolean silent;

  public Wire(int serverPort) throws IOException {
    start(
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
            AtomicBoolean doomed = new AtomicBoolean();
            start(() -> pump(client, server, true, doomed));
            start(() -> pump(server, client, false, doomed));
          }
        });
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** Lets the next request with this text through, and cuts the line in place of its reply. */
  public void dropReplyTo(String text) {
    dropAfter.set(text);
  }

  /** Cuts the line once, after so many more bytes in either direction. */
  public void cutAfter(long bytes) {
    untilCut.set(bytes);
  }

  /** Keeps the line open, and passes nothing more. */
  public void fallSilent() {
    silent = true;
  }

  public int faults() {
    return faults.get();
  }

  /** How many bytes the server has sent. */
  public long received() {
    return received.get();
  }

  private void pump(Socket from, Socket to, boolean request, AtomicBoolean doomed)
      throws IOException {
    sockets.add(from);
    from.setTcpNoDelay(true);
    from.setSendBufferSize(1 << 17);
    try (from;
        to) {
      InputStream in = from.getInputStream();
      byte[] bytes = new byte[1 << 16];
      for (int count; (count = in.read(bytes)) >= 0; ) {
        String text = dropAfter.get();
        if (request && text != null && new String(bytes, 0, count, ISO_8859_1).contains(text)) {
          doomed.set(dropAfter.compareAndSet(text, null));
        }
        if (untilCut.addAndGet(-count) < 0 || (!request && doomed.get())) {
          untilCut.set(Long.MAX_VALUE);
          faults.incrementAndGet();
          return;
        }
        if (!silent) {
          received.addAndGet(request ? 0 : count);
          to.getOutputStream().write(bytes, 0, count);
        }
      }
    }
  }

  private interface Work {
    void run() throws IOException;
  }

  private static void start(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException expected) {
                // The other direction, or the test, has closed the line.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    sockets.forEach(IOUtils::closeQuietly);
  }
}
