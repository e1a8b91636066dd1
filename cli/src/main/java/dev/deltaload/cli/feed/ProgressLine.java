package dev.deltaload.cli.feed;

import dev.deltaload.cli.shell.Console;
import java.util.concurrent.TimeUnit;

/** A bar on the last line of a terminal. Quick work, and anything but a terminal, gets none. */
final class ProgressLine {
  private static final int WIDTH = 30;
  private static final String ERASE = "\r\033[K";

  private final Console console;
  private long due = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
  private boolean shown;

  ProgressLine(Console console) {
    this.console = console;
  }

  synchronized void show(String label, double fraction) {
    if (!console.errIsTerminal() || System.nanoTime() - due < 0) {
      return;
    }
    int done = (int) (fraction * WIDTH);
    String bar =
        " [" + "=".repeat(done) + " ".repeat(WIDTH - done) + "] " + (int) (fraction * 100) + "%";
    console.err().print(ERASE + label + (fraction == 0 ? "..." : bar));
    console.err().flush();
    shown = true;
    due = System.nanoTime() + (fraction == 0 ? 0 : TimeUnit.MILLISECONDS.toNanos(100));
  }

  synchronized void clear() {
    if (shown) {
      console.err().print(ERASE);
      console.err().flush();
      shown = false;
    }
  }
}
