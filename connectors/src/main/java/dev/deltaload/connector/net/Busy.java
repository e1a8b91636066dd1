package dev.deltaload.connector.net;

import java.io.IOException;
import java.time.Duration;

/** The other side asks us to come back later. */
public final class Busy extends IOException {
  private final Duration pause;

  public Busy(String message, Duration pause) {
    super(message);
    this.pause = pause;
  }

  Duration pause() {
    return pause;
  }
}
