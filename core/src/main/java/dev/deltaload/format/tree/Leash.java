package dev.deltaload.format.tree;

import dev.deltaload.io.Content;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A parser's input. It fails once the parser is more than a record's size past the last {@link
 * #hold}. A parser keeps a name or an attribute whole, at several times its size, so in a file a
 * long one is measured first, and a small heap can refuse it.
 */
public final class Leash extends ProxyInputStream {
  /** More than any parser reads ahead. */
  private static final int SLACK = 1 << 16;

  /** How far the parser may go unmeasured. */
  private static final int STRIDE = 1 << 19;

  private final int limit;
  private final @Nullable Content content;
  private final char mark;
  private long position;
  private long held;
  private long measured;

  public Leash(InputStream in, int limit) {
    this(in, null, 0, limit, '\0');
  }

  /** Takes a mark that no name or attribute holds, unless after a backslash. */
  public Leash(Content content, long from, int limit, char mark) {
    this(content.stream(from), content, from, limit, mark);
  }

  private Leash(InputStream in, @Nullable Content content, long from, int limit, char mark) {
    super(new BufferedInputStream(in, 1 << 17));
    this.content = content;
    this.limit = limit;
    this.mark = mark;
    this.position = from;
    this.held = from;
  }

  /** Allows a record's size from here on. */
  public void hold() {
    held = position;
  }

  @Override
  protected void afterRead(int count) throws IOException {
    position += Math.max(count, 0);
    if (content != null && position > Math.max(held, measured) + STRIDE) {
      measured = nextMark(content);
    }
    if (Math.max(position, measured) > end()) {
      throw Fault.tooLarge(limit);
    }
  }

  private long end() {
    return held + limit + SLACK;
  }

  /** Gives up at the end of the file, or just past the {@link #end} of the leash. */
  private long nextMark(Content file) {
    long stop = Math.min(file.size(), end() + 1);
    long at = position - SLACK;
    byte before = 0;
    while (at < stop) {
      for (byte b : file.read(at, Math.min(at + SLACK, stop))) {
        if (b == mark && before != '\\') {
          return at;
        }
        before = b;
        at++;
      }
    }
    return stop;
  }
}
