package dev.deltaload.connector.net;

import dev.deltaload.DeltaloadException.Kind;
import java.io.IOException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A failure that would only happen again if it were retried. Its message has cause and remedy. */
public final class Refusal extends IOException {
  private final Kind kind;

  private Refusal(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  /** The remedy lies with the other side. */
  public static Refusal outside(String causeAndRemedy) {
    return new Refusal(Kind.OUTSIDE, causeAndRemedy);
  }

  /** The remedy lies in the configuration. */
  public static Refusal usage(String causeAndRemedy) {
    return new Refusal(Kind.USAGE, causeAndRemedy);
  }

  Kind kind() {
    return kind;
  }

  /** The refusal behind a failure, however a library has wrapped it, or else null. */
  public static @Nullable Refusal behind(Throwable failure) {
    return ExceptionUtils.throwableOfType(failure, Refusal.class);
  }
}
