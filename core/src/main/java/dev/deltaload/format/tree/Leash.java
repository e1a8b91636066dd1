package dev.deltaload.format.tree;

import dev.deltaload.io.Content;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * A parser's input. It fails once the parser is more than a record's size past the last {@link
 * #hold}, before that can fill the heap.
 */
public final class Leash extends ProxyInputStream {
  /** More than any parser reads ahead. */
  private static final int SLACK = 1 << 16;

  private final int limit;
  private long sinceHold;

  public Leash(InputStream in, int limit) {
    super(new BufferedInputStream(in, 1 << 17));
    this.limit = limit;
  }

  public Leash(Content content, long from, int limit) {
    this(content.stream(from), limit);
  }

  /** Allows a record's size from here on. */
  public void hold() {
    sinceHold = 0;
  }

  @Override
  protected void afterRead(int count) throws IOException {
    sinceHold += Math.max(count, 0);
    if (sinceHold > (long) limit + SLACK) {
      throw Fault.tooLarge(limit);
    }
  }
}
