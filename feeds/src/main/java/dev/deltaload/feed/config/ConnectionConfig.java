package dev.deltaload.feed.config;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a database or a file server.
 *
 * @param driver the jar of a JDBC driver that does not come with Deltaload
 */
public record ConnectionConfig(
    String url,
    @Nullable String user,
    @Nullable String password,
    @Nullable Path driver,
    @Nullable Path privateKey,
    @Nullable Path knownHosts) {

  public ConnectionConfig {
    FeedRules.refuse(url == null, "a connection needs a url, as in jdbc:sqlite:shop.db.");
  }

  /** What stands before the first colon of the URL. */
  public String scheme() {
    return url.substring(0, Math.max(0, url.indexOf(':'))).toLowerCase(Locale.ROOT);
  }

  /** Leaves out all that could be a secret, and a URL can hold one. */
  @Override
  public String toString() {
    return scheme() + " connection";
  }
}
