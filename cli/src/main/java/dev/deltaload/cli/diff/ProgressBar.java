package dev.deltaload.cli.diff;

import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;
import org.apache.commons.io.output.ProxyOutputStream;

/** One line on a terminal, which appears when a job turns out to be long, and leaves no trace. */
final class ProgressBar implements DoubleConsumer, AutoCloseable {
  private static final long FIRST_DRAW_NANOS = 700_000_000;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final int CELLS = 24;
  private static final String ERASE = "\r\033[K";

  private final PrintWriter terminal;
  private final LongSupplier nanos;
  private final long start;
  private long due = FIRST_DRAW_NANOS;
  private boolean drawn;

  ProgressBar(PrintWriter terminal, LongSupplier nanos) {
    this.terminal = terminal;
    this.nanos = nanos;
    this.start = nanos.getAsLong();
  }

  @Override
  public synchronized void accept(double fraction) {
    long elapsed = nanos.getAsLong() - start;
    if (elapsed >= due) {
      due = elapsed + REDRAW_NANOS;
      drawn = true;
      int done = (int) (fraction * CELLS);
      terminal.print(ERASE + "Comparing " + "█".repeat(done) + "░".repeat(CELLS - done));
      terminal.print(" " + (int) (100 * fraction) + "%  " + elapsed / 1_000_000_000 + " s");
      terminal.flush();
    }
  }

  /** Gives way at a stream's first byte, since that may end up on the same terminal. */
  OutputStream yieldingTo(OutputStream stream) {
    return new ProxyOutputStream(stream) {
      @Override
      protected void beforeWrite(int count) {
        ProgressBar.this.close();
      }
    };
  }

  @Override
  public synchronized void close() {
    due = Long.MAX_VALUE;
    if (drawn) {
      drawn = false;
      terminal.print(ERASE);
      terminal.flush();
    }
  }
}
