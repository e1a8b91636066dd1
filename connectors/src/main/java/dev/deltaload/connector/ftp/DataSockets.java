package dev.deltaload.connector.ftp;

import java.net.Socket;
import org.apache.commons.io.IOUtils;
import org.apache.commons.net.DefaultSocketFactory;
import org.jspecify.annotations.Nullable;

/** Makes a session's data connections, and can cut the current one from any thread. */
final class DataSockets extends DefaultSocketFactory {
  private final int controlPort;
  private volatile @Nullable Socket current;

  DataSockets(int controlPort) {
    this.controlPort = controlPort;
  }

  @Override
  public Socket createSocket() {
    Socket socket =
        new Socket() {
          /** Java finds the TLS session to resume by the peer's name and port. */
          @Override
          public int getPort() {
            return controlPort;
          }
        };
    current = socket;
    return socket;
  }

  void cut() {
    IOUtils.closeQuietly(current);
  }
}
