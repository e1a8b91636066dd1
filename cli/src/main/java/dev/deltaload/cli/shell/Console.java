package dev.deltaload.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;

/** A command's standard streams. Data goes to the first, and all else to the second. */
public final class Console {
  private final OutputStream data;
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean outIsTerminal;
  private final boolean errIsTerminal;

  /** Streams that are no terminal. */
  public Console(OutputStream out, OutputStream err) {
    this(out, err, false, false);
  }

  public Console(OutputStream out, OutputStream err, boolean outIsTerminal, boolean errIsTerminal) {
    this.data = out;
    this.out = new PrintWriter(out, false, UTF_8);
    this.err = new PrintWriter(err, true, UTF_8);
    this.outIsTerminal = outIsTerminal;
    this.errIsTerminal = errIsTerminal;
  }

  /** The process's own streams. Java cannot tell which is a terminal, so the launcher says. */
  public static Console system() {
    return new Console(
        new StandardOutput(),
        new FileOutputStream(FileDescriptor.err),
        Boolean.getBoolean("deltaload.terminal.out"),
        Boolean.getBoolean("deltaload.terminal.err"));
  }

  /** Standard output, for bytes. */
  public OutputStream data() {
    return data;
  }

  /** Standard output, for text. */
  public PrintWriter out() {
    return out;
  }

  public PrintWriter err() {
    return err;
  }

  public boolean outIsTerminal() {
    return outIsTerminal;
  }

  public boolean errIsTerminal() {
    return errIsTerminal;
  }

  /** Says one line on standard error. */
  public void say(String line) {
    err.println(printable(line));
  }

  public void warning(String line) {
    say("warning: " + line);
  }

  public void error(String line) {
    say("error: " + line);
  }

  /**
   * Spells out control characters, so that users' text can neither break a line nor steer a
   * terminal.
   */
  public static String printable(String text) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int named = "\n\r\t".indexOf(c);
      if (named >= 0) {
        shown.append('\\').append("nrt".charAt(named));
      } else if (Character.isISOControl(c)) {
        shown.append("\\x%02x".formatted((int) c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }
}
