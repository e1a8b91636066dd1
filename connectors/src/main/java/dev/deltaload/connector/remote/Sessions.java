package dev.deltaload.connector.remote;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Keeps one session between calls, and opens another when that is in use or has failed. */
final class Sessions implements AutoCloseable {
  interface Call<T> {
    T on(Session session) throws IOException;
  }

  private final Session.Opener opener;
  private final AtomicReference<@Nullable Session> idle = new AtomicReference<>();

  Sessions(Session.Opener opener) {
    this.opener = opener;
  }

  <T> T use(Call<T> call) throws IOException {
    Session session = take();
    try {
      T result = call.on(session);
      keep(session);
      return result;
    } catch (IOException | RuntimeException e) {
      session.close();
      throw e;
    }
  }

  Session take() throws IOException {
    Session session = idle.getAndSet(null);
    return session != null ? session : opener.open();
  }

  void keep(@Nullable Session session) {
    Session spare = idle.getAndSet(session);
    if (spare != null) {
      spare.close();
    }
  }

  @Override
  public void close() {
    keep(null);
  }
}
