package dev.deltaload.connector.net;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the words of a server or a library fit for an error, which is logged and stored. */
public final class Secrets {
  /** A long text keeps its start, which has the cause, and its end, which has the remedy. */
  private static final int KEPT = 300;

  /** Hiding a shorter text would garble every message, and so give it away. */
  private static final int SHORTEST = 4;

  private final List<String> secrets;

  public Secrets(Stream<? extends @Nullable String> secrets) {
    this.secrets =
        secrets
            .filter(Objects::nonNull)
            .map(String::valueOf)
            .filter(secret -> secret.length() >= SHORTEST)
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
  }

  /** The text on one short line, without the secrets. */
  public String hideIn(String text) {
    for (String secret : secrets) {
      text = text.replace(secret, "***");
    }
    text = text.replaceAll("[\\s\\p{Cc}\\p{Cf}]+", " ").strip();
    return text.length() > 2 * KEPT
        ? text.substring(0, KEPT) + " ... " + text.substring(text.length() - KEPT / 2)
        : text;
  }
}
